; Arithmetic on i1 is logic. An i1 that is converted is widened by a select.

; RUN: llvm-spirv-lower bools %s | FileCheck %s

target datalayout = "e-i64:64"
target triple = "spir64"

; CHECK:      %sum = xor i1 %a, %b
; CHECK-NEXT: %product = and i1 %sum, %a
; CHECK-NEXT: %difference = xor i1 %product, false
; CHECK-NEXT: %r = select i1 %difference, i64 -1, i64 0
define spir_func i64 @f(i1 %a, i1 %b) {
  %sum = add i1 %a, %b
  %product = mul i1 %sum, %a
  %quotient = udiv i1 %product, %b
  %remainder = srem i1 %a, %b
  %difference = sub i1 %quotient, %remainder
  %r = sext i1 %difference to i64
  ret i64 %r
}

; CHECK:      [[NOT_A:%.*]] = xor i1 %a, true
; CHECK-NEXT: %ult = and i1 %b, [[NOT_A]]
; CHECK-NEXT: [[NOT_B:%.*]] = xor i1 %b, true
; CHECK-NEXT: %uge = or i1 %a, [[NOT_B]]
; CHECK-NEXT: [[NOT_B:%.*]] = xor i1 %b, true
; CHECK-NEXT: %slt = and i1 %a, [[NOT_B]]
; CHECK-NEXT: [[NOT_A:%.*]] = xor i1 %a, true
; CHECK-NEXT: %sge = or i1 %b, [[NOT_A]]
define spir_func void @compare(i1 %a, i1 %b) {
  %ult = icmp ult i1 %a, %b
  %uge = icmp uge i1 %a, %b
  %slt = icmp slt i1 %a, %b
  %sge = icmp sge i1 %a, %b
  ret void
}
