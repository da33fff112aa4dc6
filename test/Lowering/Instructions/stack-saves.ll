; A function whose allocas all have a known size need not save the stack.

; RUN: llvm-spirv-lower stack-saves %s | FileCheck %s
; CHECK: %x = alloca i32
; CHECK-NEXT: br label %body
; CHECK-NOT: call {{.*}}@llvm.stack

target triple = "spir64"

define void @f() {
  br label %body
body:
  %top = call ptr @llvm.stacksave()
  %x = alloca i32
  call void @llvm.stackrestore(ptr %top)
  ret void
}
