; An alias is replaced with its target, and an exported one becomes a function that calls it.

; RUN: llvm-spirv-lower aliases %s | FileCheck %s
; CHECK-NOT: alias void
; CHECK: define void @user()
; CHECK-NEXT: call void @f()
; CHECK: define void @exported()
; CHECK-NEXT: call void @f()

target triple = "spir64"

@exported = alias void (), ptr @f
@local = internal alias void (), ptr @f

define void @f() {
  ret void
}
define void @user() {
  call void @local()
  ret void
}
