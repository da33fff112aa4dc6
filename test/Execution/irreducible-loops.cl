// Loops with several entries, one inside another, keep their values once each has one header.
// RUN: %opencl -O0
// RUN: %execute(%t.bc --spirv-device=opencl1.2) 11 1 | FileCheck %s --match-full-lines
// RUN: %opencl
// RUN: %execute(%t.bc --spirv-device=opencl1.2) 11 1 | FileCheck %s --match-full-lines
// CHECK: out: 76a0

kernel void k(global const uint *in, global uint *out) {
  uint sum = 0, rounds = 3, turns;
  if (in[1])
    goto middle;
  do {
    sum *= 3;
  middle:
    turns = (in[0] + 3) / 4;
    switch (in[0] % 4) {
    case 0:
      do {
        sum += 1000;
      case 3:
        sum += 100;
      case 2:
        sum += 10;
      case 1:
        sum += turns;
      } while (--turns);
    }
  } while (--rounds);
  out[0] = sum;
}
