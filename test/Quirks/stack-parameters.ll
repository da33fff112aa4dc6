; An address on the stack that is also kept in memory passes between functions as a generic pointer.

; RUN: llvm-spirv -s -S %s -o - | FileCheck %s
; RUN: llvm-spirv -s -S %s --spirv-disable-quirk=stack-parameters -o - | FileCheck %s --check-prefix=OFF
; CHECK: @keep(ptr addrspace(4) %p
; OFF: @keep(ptr %p

target triple = "spirv64"

define internal void @keep(ptr %p, ptr %in) {
  store ptr %p, ptr %in
  ret void
}

define spir_kernel void @k(ptr %out) {
  %x = alloca i32
  call void @keep(ptr %x, ptr %out)
  ret void
}
