; What hides where a pointer leads goes early, and other intrinsics wait.

; RUN: llvm-spirv-lower early-intrinsics %s | FileCheck %s

target datalayout = "e-i64:64"
target triple = "spir64"

; CHECK-LABEL: @f(
; CHECK-NEXT: %x = load i32, ptr %p
; CHECK-NEXT: call void @wait(){{$}}
; CHECK-NEXT: call i32 @llvm.smax
define i32 @f(ptr %p) convergent {
  %token = call token @llvm.experimental.convergence.entry()
  %q = call ptr @llvm.launder.invariant.group(ptr %p)
  call void @llvm.assume(i1 true) [ "align"(ptr %q, i64 16) ]
  %x = load i32, ptr %q
  call void @wait() [ "convergencectrl"(token %token) ]
  %r = call i32 @llvm.smax(i32 %x, i32 0)
  ret i32 %r
}
declare void @wait() convergent
