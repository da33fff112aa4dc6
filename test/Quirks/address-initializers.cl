// For a device with no variables in global memory, an address in an initializer is a number.

// RUN: %opencl
// RUN: llvm-spirv %t.bc --spirv-device=opencl1.2 -s -S -o - | FileCheck %s
// RUN: llvm-spirv %t.bc --spirv-device=opencl1.2 --spirv-disable-quirk=address-initializers -s -S -o - \
// RUN:   | FileCheck %s --check-prefix=OFF
// CHECK: @names = {{.*}} [i64 8070450532247928832, i64 8070450532247928836]
// OFF: @names = {{.*}} [ptr addrspace(2) @

constant char *constant names[] = {"one", "two"};

kernel void k(global int *out) { *out = names[*out][1]; }
