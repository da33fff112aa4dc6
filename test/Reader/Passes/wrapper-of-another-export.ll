; A kernel that only calls a function with a name like its own is no wrapper, and
; that function stays exported.
; RUN: %write(%s) > /dev/null
; RUN: %read() | FileCheck %s
; CHECK: define spir_func void @k.shared(
; CHECK: define spir_kernel void @k(
target triple = "spir64-unknown-unknown"

define spir_func void @k.shared(i32 %x) {
  ret void
}

define spir_kernel void @k(i32 %x) {
  call spir_func void @k.shared(i32 %x)
  ret void
}
