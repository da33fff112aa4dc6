; A sum of bfloats is one of floats, rounded again.

; RUN: llvm-spirv-lower short-floats %s SPV_KHR_bfloat16 | FileCheck %s

target datalayout = "e-i64:64"
target triple = "spir64"

; CHECK:      [[A:%.*]] = fpext bfloat %a to float
; CHECK-NEXT: [[B:%.*]] = fpext bfloat %b to float
; CHECK-NEXT: [[SUM:%.*]] = fadd float [[A]], [[B]]
; CHECK-NEXT: %r = fptrunc float [[SUM]] to bfloat
define spir_func bfloat @f(bfloat %a, bfloat %b) {
  %r = fadd bfloat %a, %b
  ret bfloat %r
}
