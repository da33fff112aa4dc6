; SPIR-V has no freeze, so what is frozen is made to give no poison.

; RUN: %write(%s) > %t.spt
; RUN: %read() | FileCheck %s
; CHECK: %sum = add i32 %a, 1
; CHECK: [[BY:%.*]] = and i32 %by, 31
; CHECK: %shifted = shl i32 %sum, [[BY]]
; CHECK: select i1 %c, i32 %shifted, i32 0

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_func i32 @f(i32 %a, i32 %by, i1 %c) {
  %sum = add nsw i32 %a, 1
  %shifted = shl i32 %sum, %by
  %either = select i1 %c, i32 %shifted, i32 poison
  %frozen = freeze i32 %either
  ret i32 %frozen
}
