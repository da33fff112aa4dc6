; The body of a kernel that is called moves to a function.

; RUN: llvm-spirv-lower called-kernels %s | FileCheck %s
; CHECK: define internal spir_func void @inner.body()
; CHECK: define spir_kernel void @outer()
; CHECK-NEXT: call spir_func void @inner.body()
; CHECK: define spir_kernel void @inner()
; CHECK-NEXT: call spir_func void @inner.body()

; The call has the convention that clang gave it up to version 20, which LLVM's verifier now refuses.
; RUN: %write(%s) | FileCheck %s --check-prefix=WRITTEN
; WRITTEN-COUNT-2: EntryPoint

target triple = "spir64"

define spir_kernel void @inner() {
  ret void
}
define spir_kernel void @outer() {
  call spir_kernel void @inner()
  ret void
}
