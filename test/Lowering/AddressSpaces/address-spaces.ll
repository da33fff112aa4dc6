; A large constant moves to constant memory, an alloca to private memory, and a stack that
; never grows is not saved.

; RUN: %write(%s) > %t.spt
; RUN: %read() | FileCheck %s --implicit-check-not=stacksave
; CHECK: @large = internal addrspace(2) constant [100 x i32]
; CHECK: %slot = alloca i32, align 4{{$}}
; CHECK: load i32, ptr addrspace(2)

target datalayout = "e-i64:64"
target triple = "spir64"

@large = internal constant [100 x i32] zeroinitializer

define spir_func i32 @f(i32 %i) {
  %stack = call ptr @llvm.stacksave()
  %slot = alloca i32, addrspace(5)
  %at = getelementptr i32, ptr @large, i32 %i
  %v = load i32, ptr %at
  store i32 %v, ptr addrspace(5) %slot
  call void @llvm.stackrestore(ptr %stack)
  ret i32 %v
}
