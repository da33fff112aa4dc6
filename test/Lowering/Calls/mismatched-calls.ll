; A call gets the type of the function that it names.

; RUN: llvm-spirv-lower mismatched-calls %s | FileCheck %s
; CHECK: [[WIDE:%.*]] = sext i8 %x to i64
; CHECK-NEXT: [[RESULT:%.*]] = call i64 @first(i64 [[WIDE]])
; CHECK-NEXT: trunc i64 [[RESULT]] to i32

target triple = "spir64"

define i64 @first(i64 %a) {
  ret i64 %a
}
define i32 @f(i8 %x) {
  %r = call i32 @first(i8 signext %x, i32 2)
  ret i32 %r
}
