; Recursion that a kernel reaches is an error.

; RUN: not llvm-spirv-lower refusals %s 2>&1 | FileCheck %s
; CHECK: 'again' may call itself, and OpenCL does not allow recursion

target triple = "spir64"

define void @again() {
  call void @again()
  ret void
}
define spir_kernel void @k() {
  call void @again()
  ret void
}
