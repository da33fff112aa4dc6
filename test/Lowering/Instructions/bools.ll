; An i1 that is used as a number is widened by a select, and narrowed by a comparison.

; RUN: llvm-spirv-lower bools %s | FileCheck %s

target datalayout = "e-i64:64"
target triple = "spir64"

; CHECK:      [[A:%.*]] = select i1 %a, i32 1, i32 0
; CHECK-NEXT: [[B:%.*]] = select i1 %b, i32 1, i32 0
; CHECK-NEXT: [[SUM:%.*]] = add i32 [[A]], [[B]]
; CHECK-NEXT: [[BIT:%.*]] = and i32 [[SUM]], 1
; CHECK-NEXT: %sum = icmp ne i32 [[BIT]], 0
; CHECK-NEXT: %both = and i1 %sum, %a
; CHECK-NEXT: %r = select i1 %both, i64 -1, i64 0
define spir_func i64 @f(i1 %a, i1 %b) {
  %sum = add i1 %a, %b
  %both = and i1 %sum, %a
  %r = sext i1 %both to i64
  ret i64 %r
}
