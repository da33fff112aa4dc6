; A variable that is only loaded and stored becomes a value.

; RUN: llvm-spirv-lower mem2reg %s | FileCheck %s
; CHECK: define i32 @f(
; CHECK-NEXT: ret i32 %x

target triple = "spir64"

define i32 @f(i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %y = load i32, ptr %slot
  ret i32 %y
}
