; Nothing can refer to a function that has no name, so it is internal.

; RUN: llvm-spirv-lower names %s | FileCheck %s
; CHECK: define internal void @unnamed()

target triple = "spir64"

define void @0() {
  ret void
}
