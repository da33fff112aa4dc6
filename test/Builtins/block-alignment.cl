// A block is as aligned as what it captures.
// RUN: %opencl -cl-std=CL2.0
// RUN: %write(%t.bc) > /dev/null && spirv-dis %t.spv | FileCheck %s
// CHECK: OpGetKernelWorkGroupSize {{.*}} %uint_32{{$}}
kernel void k(global double4 *out, global uint *size, double4 value) {
  *size = get_kernel_work_group_size(^{
    *out = value;
  });
}
