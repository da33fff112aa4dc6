// RUN: %{compile}
// RUN: %{run} | FileCheck %s --match-full-lines --check-prefix=DEFAULT
// RUN: %{run} 1:i:-7 2:f:2.5 3:B:1 4:q:21474836480 | FileCheck %s --match-full-lines
// DEFAULT: out: 3 15 0 0
// CHECK: out: -7 25 1 5

__attribute__((overloadable)) int __spirv_SpecConstant(int, int);
__attribute__((overloadable)) float __spirv_SpecConstant(int, float);
__attribute__((overloadable)) bool __spirv_SpecConstant(int, bool);
__attribute__((overloadable)) long __spirv_SpecConstant(int, long);

kernel void k(global int *out) {
  out[0] = __spirv_SpecConstant(1, 3);
  out[1] = __spirv_SpecConstant(2, 1.5f) * 10;
  out[2] = __spirv_SpecConstant(3, (bool)false);
  out[3] = __spirv_SpecConstant(4, 9L) >> 32;
}
