; Wide division is a loop, and a wide conversion goes through 64 bits. Other operations are left to be split.

; RUN: llvm-spirv-lower wide-arithmetic %s | FileCheck %s

target datalayout = "e-i64:64"
target triple = "spir64"

; CHECK-LABEL: @divide(
; CHECK-NOT: udiv
; CHECK: loop:
; CHECK: icmp uge i128
; CHECK: br i1 %{{.*}}, label %loop, label %done
; CHECK: %r = mul i128 %q, %b
define spir_func i128 @divide(i128 %a, i128 %b) {
  %q = udiv i128 %a, %b
  %r = mul i128 %q, %b
  ret i128 %r
}

; CHECK-LABEL: @convert(
; CHECK: uitofp i64 %{{.*}} to float
; CHECK: __spirv_ocl_ldexp
define spir_func float @convert(i128 %a) {
  %r = uitofp i128 %a to float
  ret float %r
}
