// A function's own variables in local and constant memory keep their descriptions. LLVM 23 lists them in another place.

// RUN: %opencl -g -O0 && %write-debug(%t.bc) > /dev/null
// RUN: %read() | FileCheck %s
// CHECK-DAG: @k.shared = {{.*}} !dbg
// CHECK-DAG: @k.table = {{.*}} !dbg
// CHECK-DAG: !DIGlobalVariable(name: "shared"
// CHECK-DAG: !DIGlobalVariable(name: "table"

kernel void k(global int *out) {
  local int shared[4];
  constant int table[2] = {1, 2};
  shared[out[0]] = table[out[1]];
  barrier(CLK_LOCAL_MEM_FENCE);
  *out = shared[out[2]];
}
