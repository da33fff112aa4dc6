// An atomic on a pointer that is cast to the generic space takes the pointer from before the cast.

// RUN: %opencl -cl-std=CL2.0
// RUN: llvm-spirv -s -S %t.bc -o - | FileCheck %s
// RUN: llvm-spirv -s -S %t.bc --spirv-disable-quirk=generic-atomics -o - | FileCheck %s --check-prefix=OFF
// CHECK: call {{.*}}__spirv_AtomicIAdd{{.*}}(ptr addrspace(1)
// OFF: call {{.*}}__spirv_AtomicIAdd{{.*}}(ptr addrspace(4)

kernel void k(global atomic_int *count) { atomic_fetch_add(count, 1); }
