; The body of a kernel that is called moves to a function.

; RUN: llvm-spirv-lower called-kernels %s | FileCheck %s
; CHECK: define internal spir_func void @inner.body()
; CHECK: define spir_kernel void @outer()
; CHECK-NEXT: call spir_func void @inner.body()
; CHECK: define spir_kernel void @inner()
; CHECK-NEXT: call spir_func void @inner.body()

target triple = "spir64"

define spir_kernel void @inner() {
  ret void
}
define spir_kernel void @outer() {
  call spir_kernel void @inner()
  ret void
}
