// Debug information leaves the code as it is, down to its ids.
// RUN: clang --target=spir64 -O2 -g -c -emit-llvm %s -o %t.bc
// RUN: opt -strip-debug %t.bc -o %t.plain.bc
// RUN: %write(%t.plain.bc) | not grep Debug
// RUN: spirv-dis --raw-id --no-header %t.spv | %python %S/Inputs/strip.py > %t.plain.spvasm
// RUN: %write-debug(%t.bc) | FileCheck %s
// RUN: %strip && diff %t.plain.spvasm %t.bare.spvasm
// RUN: %write-debug(%t.bc %shader100) | FileCheck %s
// RUN: %strip && diff %t.plain.spvasm %t.bare.spvasm
// RUN: %write-200(%t.bc) | FileCheck %s
// RUN: diff %t.plain.spvasm %t.bare.spvasm

// CHECK: DebugInlinedAt
// CHECK: DebugValue

typedef struct { float sum; int count; } Total;

static Total add(Total t, float x) { return (Total){t.sum + x, t.count + 1}; }

kernel void mean(global float *out, global const float *in, local char *flags, int n) {
  Total t = {0, 0};
  double unused = 2.5;
  float window[4] = {0};
  for (int i = 0; i < n; ++i)
    if (flags[i])
      t = add(t, window[i & 3] += in[i]);
  out[get_global_id(0)] = t.sum / t.count;
}
