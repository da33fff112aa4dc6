; An internal function returns a pair through memory.

; RUN: llvm-spirv-lower struct-results %s | FileCheck %s
; RUN: llvm-spirv -s -S %s --spirv-disable-quirk=struct-results -o - | FileCheck %s --check-prefix=OFF
; CHECK: define internal void @pair(i32 %x, ptr
; OFF: define internal { i32, i1 } @pair(i32 %x)

target triple = "spir64"

define internal { i32, i1 } @pair(i32 %x) {
  %r = insertvalue { i32, i1 } zeroinitializer, i32 %x, 0
  ret { i32, i1 } %r
}

define spir_kernel void @k(i32 %x) {
  call { i32, i1 } @pair(i32 %x)
  ret void
}
