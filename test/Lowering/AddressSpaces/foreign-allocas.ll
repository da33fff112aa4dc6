; An alloca is in address space 0.

; RUN: llvm-spirv-lower foreign-allocas %s | FileCheck %s
; CHECK: %x = alloca i32, align 4{{$}}
; CHECK-NEXT: store i32 0, ptr %x

target triple = "spir64"

define void @f() {
  %x = alloca i32, addrspace(5)
  store i32 0, ptr addrspace(5) %x
  ret void
}
