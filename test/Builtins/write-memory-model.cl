// OpenCL C's atomics, barriers and fences are written with the scope, the order
// and the storage classes that they have in the language.
// RUN: clang --target=spir64 -cl-std=CL2.0 -O1 -c -emit-llvm %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s

// Scopes: 1 device, 2 work-group, 3 sub-group. Semantics: 2 acquire, 4 release,
// 8 both, 16 sequentially consistent, 256 local memory, 512 global memory.
kernel void constants(global int *old, local int *shared, global atomic_int *flag) {
  // CHECK: OpFunctionParameter %_ptr_Workgroup_uint
  // CHECK-NEXT: %[[FLAG:[^ ]+]] = OpFunctionParameter %_ptr_CrossWorkgroup_uint
  // CHECK: OpAtomicIAdd %uint %{{.*}} %uint_1 %uint_512
  atomic_add(old, 3);
  // CHECK: OpAtomicIIncrement %uint %{{.*}} %uint_1 %uint_256
  atomic_inc(shared);
  // The call casts the pointer to a generic one, which the instruction does not need.
  // CHECK: OpAtomicStore %[[FLAG]] %uint_2 %uint_516
  atomic_store_explicit(flag, 5, memory_order_release, memory_scope_work_group);
  // CHECK: OpControlBarrier %uint_2 %uint_2 %uint_784
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  // CHECK: OpControlBarrier %uint_2 %uint_2 %uint_0
  barrier(0);
  // CHECK: OpControlBarrier %uint_3 %uint_3 %uint_272
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  // CHECK: OpMemoryBarrier %uint_2 %uint_514
  read_mem_fence(CLK_GLOBAL_MEM_FENCE);
  // CHECK: OpMemoryBarrier %uint_2 %uint_0
  mem_fence(0);
}

// *expected is written only if the exchange fails.
// CHECK: [[WANTED:%[^ ]+]] = OpLoad %uint [[EXPECTED:%[^ ]+]]
// CHECK: [[OLD:%[^ ]+]] = OpAtomicCompareExchange
// CHECK: [[SAME:%[^ ]+]] = OpIEqual %bool [[OLD]] [[WANTED]]
// CHECK-NOT: OpStore
// CHECK: OpBranchConditional [[SAME]] [[AFTER:%[^ ]+]] [[FAILED:%[^ ]+]]
// CHECK-NEXT: [[FAILED]] = OpLabel
// CHECK-NEXT: OpStore [[EXPECTED]] [[OLD]]
// CHECK-NEXT: OpBranch [[AFTER]]
bool exchange(atomic_int *object, int *expected) {
  return atomic_compare_exchange_weak(object, expected, 11);
}
