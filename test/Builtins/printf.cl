// printf is variadic, and an instruction.
// RUN: %opencl -cl-std=CL1.2
// RUN: %write(%t.bc) | FileCheck %s
// RUN: %read(--spirv-target-env=CL1.2) | FileCheck %s --check-prefix=BACK
// RUN: llvm-spirv -r --spirv-target-env=SPV-IR %t.spv -o %t.friendly.bc
// RUN: %write(%t.friendly.bc) | FileCheck %s

kernel void k(int n, float4 v) {
  // CHECK: ExtInst [[#]] [[#]] 1 printf [[#]] [[#]] [[#]] {{$}}
  // BACK: call spir_func i32 (ptr addrspace(2), ...) @printf({{.*}}, i32 %{{.*}}, <4 x float> %
  printf("%d %v4hlf\n", n, v);
}
