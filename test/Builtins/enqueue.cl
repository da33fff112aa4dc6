// A block is enqueued, and asked about, as a function and its literal.
// RUN: %opencl -cl-std=CL2.0
// RUN: %write(%t.bc) | FileCheck %s
// RUN: %read(--spirv-target-env=CL2.0) | FileCheck %s --check-prefix=BACK
// RUN: %read(--spirv-target-env=SPV-IR) | grep "call.*@__get_kernel_work_group_size_impl"
// RUN: llvm-spirv -r --spirv-target-env=SPV-IR %t.spv -o %t.friendly.bc
// RUN: %write(%t.friendly.bc) | FileCheck %s

kernel void k(global int *p) {
  // CHECK: BuildNDRange
  // BACK: call {{.*}}@_Z10ndrange_1Dm
  ndrange_t range = ndrange_1D(4);
  // CHECK: EnqueueKernel
  // BACK: call {{.*}}@__enqueue_kernel_basic(
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, range, ^{ *p = 1; });
  // CHECK: EnqueueKernel
  // BACK: call {{.*}}@__enqueue_kernel_events_varargs(
  clk_event_t event;
  enqueue_kernel(get_default_queue(), 0, range, 0, NULL, &event, ^(local void *scratch) { *p = 2; }, 64u);
  // CHECK: GetKernelWorkGroupSize
  // BACK: call {{.*}}@__get_kernel_work_group_size_impl(
  *p = get_kernel_work_group_size(^{ *p = 3; });
}
