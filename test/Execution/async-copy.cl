// A copy to local memory is there after the wait, in each version of OpenCL C, optimised or not.

// RUN: %opencl -cl-std=CL1.2 && llvm-spirv %t.bc --spirv-device=%{device} -o %t.1.spv
// RUN: %opencl -cl-std=CL1.2 -O0 && llvm-spirv %t.bc --spirv-device=%{device} -o %t.1.O0.spv
// RUN: %opencl -cl-std=CL2.0 && llvm-spirv %t.bc --spirv-device=%{device} -o %t.2.spv
// RUN: %opencl -cl-std=CL2.0 -O0 && llvm-spirv %t.bc --spirv-device=%{device} -o %t.2.O0.spv
// RUN: %run %t.1.spv %t.1.O0.spv %t.2.spv %t.2.O0.spv -- 5 7 | FileCheck %s --match-full-lines
// CHECK: out: 7 5

kernel void k(global uint *in, global uint *out) {
  local uint copy[2];
  event_t done = async_work_group_copy(copy, in, 2, 0);
  wait_group_events(1, &done);
  out[0] = copy[1];
  out[1] = copy[0];
}
