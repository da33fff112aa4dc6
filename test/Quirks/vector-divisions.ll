; For PoCL 6, a vector is divided lane by lane, unless the divisor is a constant.

; RUN: llvm-spirv-lower vector-divisions %s %S/../Inputs/devices/pocl-6.json | FileCheck %s
; RUN: llvm-spirv %s --spirv-device=%S/../Inputs/devices/pocl-6.json --spirv-disable-quirk=vector-divisions -s -S -o - | FileCheck %s --check-prefix=OFF
; RUN: llvm-spirv %s --spirv-device=%S/../Inputs/devices/pocl.json -s -S -o - | FileCheck %s --check-prefix=OFF
; RUN: llvm-spirv %s --spirv-device=opencl2.0 -s -S -o - | FileCheck %s --check-prefix=OFF
; RUN: llvm-spirv %s -s -S -o - | FileCheck %s --check-prefix=OFF
; CHECK-COUNT-2: udiv i32
; CHECK-COUNT-2: srem i32
; CHECK: udiv <2 x i32> %r
; OFF: udiv <2 x i32> %a, %b
; OFF: srem <2 x i32> %q, %b

target triple = "spir64"

define spir_func <2 x i32> @f(<2 x i32> %a, <2 x i32> %b) {
  %q = udiv <2 x i32> %a, %b
  %r = srem <2 x i32> %q, %b
  %third = udiv <2 x i32> %r, <i32 3, i32 3>
  ret <2 x i32> %third
}
