// Option --list-kernels: gives each kernel a line.
// RUN: %opencl -cl-std=CL2.0 -fno-discard-value-names
// RUN: %write(%t.bc) > /dev/null
// RUN: llvm-spirv --list-kernels %t.spv | FileCheck %s --match-full-lines

// CHECK: pointers(global f32x4* out, constant i32* in, local i8* scratch) in groups of 8x4x1
// CHECK-NEXT: values(f32 scale, struct.point at, Image image, Sampler sampler)
// CHECK-NEXT: nothing()
// CHECK-NOT: {{.}}

struct point { int x, y; };

__attribute__((reqd_work_group_size(8, 4, 1)))
kernel void pointers(global float4 *out, constant int *in, local char *scratch) { *out = *in + *scratch; }
kernel void values(float scale, struct point at, read_only image2d_t image, sampler_t sampler) {}
kernel void nothing() {}
