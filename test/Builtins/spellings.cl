// The reader spells a builtin as the driver asks.
// RUN: %opencl
// RUN: %write(%t.bc) | FileCheck %s
// RUN: %read() | FileCheck %s --check-prefix=CL12
// RUN: %read(--spirv-target-env=CL2.0) | FileCheck %s --check-prefix=CL20
// RUN: %read(--spirv-target-env=SPV-IR) | FileCheck %s --check-prefix=IR
// RUN: %read(--spirv-target-env=SPV-IR --spirv-builtin-format=global) | FileCheck %s --check-prefix=GLOBAL

kernel void k(global float *p) {
  // CHECK: BuiltIn 28
  // CL12: call spir_func i64 @_Z13get_global_idj(i32 0)
  // IR: call spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32 0)
  // GLOBAL: load <3 x i64>, ptr addrspace(7) @__spirv_BuiltInGlobalInvocationId
  size_t i = get_global_id(0);
  // CHECK: ControlBarrier
  // CL12: call spir_func void @_Z7barrierj(i32 1)
  // CL20: call spir_func void @_Z18work_group_barrierj12memory_scope(i32 1, i32 1)
  // IR: call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 272)
  barrier(CLK_LOCAL_MEM_FENCE);
  // CHECK: ExtInst [[#]] [[#]] 1 sin
  // CL12: call spir_func float @_Z3sinf(
  // IR: call spir_func float @_Z15__spirv_ocl_sinf(
  p[i] = sin(p[i]);
}
