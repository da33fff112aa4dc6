// The plugin's passes spell builtins as the command does.
// REQUIRES: plugin
// DEFINE: %{opt} = opt -load-pass-plugin %plugin -S
// RUN: %opencl -cl-std=CL2.0 && %write(%t.bc) > /dev/null

// RUN: %{opt} -passes=ocl-to-spirv %t.bc -o %t.ll && FileCheck %s --check-prefix=SPV < %t.ll
// RUN: %{opt} -passes=spirv-regularize-llvm %t.bc | FileCheck %s --check-prefixes=SPV,LOWERED
// SPV: call {{.*}}__spirv_BuiltInGlobalInvocationId
// SPV: call {{.*}}__spirv_ocl_u_max
// SPV: call {{.*}}__spirv_AtomicIAdd
// LOWERED-NOT: llvm.umin

// RUN: %{opt} -passes=spirv-to-ocl12 %t.ll | FileCheck %s --check-prefixes=CL,CL12 --implicit-check-not=__spirv
// RUN: %{opt} -passes=spirv-to-ocl20 %t.ll | FileCheck %s --check-prefixes=CL,CL20 --implicit-check-not=__spirv
// RUN: %read(--spirv-target-env=SPV-IR --spirv-builtin-format=global) | %{opt} -passes=spirv-to-ocl20 \
// RUN:   | FileCheck %s --check-prefixes=CL,CL20 --implicit-check-not=__spirv
// CL: call {{.*}}@_Z13get_global_idj(i32 0)
// CL: call {{.*}}@_Z3maxjj(
// CL12: call {{.*}}@_Z10atomic_addPU3AS1Vii(
// CL20: call {{.*}}@_Z25atomic_fetch_add_explicitPU3AS4VU7_Atomicii12memory_order12memory_scope(
// CL12: call {{.*}}@_Z7barrierj(i32 1)
// CL20: call {{.*}}@_Z18work_group_barrierj12memory_scope(i32 1,
// CL: call {{.*}}@_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(
// CL: call {{.*}}@_Z5isnanDv4_f(
// CL: call {{.*}}@_Z3any

// RUN: not %{opt} -passes=spirv-regularize-llvm -mtriple=x86_64 %t.bc 2>&1 | FileCheck %s --check-prefix=ERROR
// ERROR: InvalidTargetTriple

kernel void k(global uint *p, global int *count, read_only image2d_t image, sampler_t sampler) {
  uint most = max(p[get_global_id(0)], 7u);
  atomic_add(count, 1);
  barrier(CLK_LOCAL_MEM_FENCE);
  *count = any(isnan(read_imagef(image, sampler, (float2)(0.5f))));
  *p = most < 99 ? most : 99;
}
