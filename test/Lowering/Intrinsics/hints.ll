; Intrinsics that only inform an optimiser leave their plain value, or nothing.

; REQUIRES: llvm-20
; RUN: %write(%s) > %t.spt
; RUN: %read() | FileCheck %s --implicit-check-not=call
; CHECK: select i1 true, i64 -1, i64 %n

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_func i64 @f(ptr %p, i64 %n) convergent {
  %token = call token @llvm.experimental.convergence.entry()
  call void (...) @llvm.fake.use(i64 %n)
  call void @llvm.sideeffect()
  %size = call i64 @llvm.objectsize(ptr %p, i1 false, i1 false, i1 false)
  %likely = call i64 @llvm.expect(i64 %n, i64 1)
  %checks = call i1 @llvm.allow.ubsan.check(i8 0)
  %result = select i1 %checks, i64 %size, i64 %likely
  ret i64 %result
}
