// Option --entry-point, in writing: a kernel keeps the blocks that it enqueues, and only its own debug information.
// RUN: clang --target=spir64 -cl-std=CL2.0 -O0 -g -c -emit-llvm %s -o %t.bc
// RUN: llvm-spirv %t.bc --entry-point=parent --spirv-validate -o %t.spv
// RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s --implicit-check-not=dropped --implicit-check-not=Export
// RUN: llvm-spirv -r %t.spv -o %t.back.bc

// CHECK-DAG: EntryPoint 6 {{[0-9]+}} "parent"
// CHECK-DAG: EntryPoint 6 {{[0-9]+}} "__{{.*}}parent_block_invoke_kernel"
// CHECK-DAG: String {{[0-9]+}} "total"
// CHECK-DAG: String {{[0-9]+}} "add"
// CHECK-DAG: EnqueueKernel

global int total, dropped_total;

void add(int x) { total += x; }

kernel void dropped_kernel(queue_t queue) {
  local int dropped_local;
  dropped_local = 1;
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), ^{ dropped_total = 1; });
}

kernel void parent(queue_t queue, int x) {
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), ^{ add(x); });
}
