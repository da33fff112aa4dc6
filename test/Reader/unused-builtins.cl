// The optimiser can delete a builtin whose result nothing uses, and no other.
// RUN: clang --target=spir64 -O0 -Xclang -disable-O0-optnone -c -emit-llvm %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: %read() | opt -passes='sroa,dce' -S | FileCheck %s --implicit-check-not=call
// RUN: %read(--spirv-target-env=SPV-IR) | opt -passes='sroa,dce' -S \
// RUN:   | FileCheck %s --implicit-check-not=call

// CHECK: call {{.*}}fract
// CHECK: call {{.*}}{{atomic_inc|AtomicIIncrement}}
void ignore(global float *p, global int *count, read_only image2d_t image, sampler_t how, float x) {
  float sine = sin(x);
  int rounded = convert_int_sat_rte(x);
  size_t size = get_local_size(2);
  float4 lanes = vload4(0, p);
  float4 texel = read_imagef(image, how, (int2)(0, 0));
  int width = get_image_width(image);
  float part = fract(x, p);
  int old = atomic_inc(count);
}
