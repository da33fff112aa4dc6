; A module of no known language that has an atomic builtin says that it is OpenCL C++.

; RUN: llvm-spirv-lower source %s | FileCheck %s
; CHECK: !spirv.Source = !{[[SOURCE:![0-9]+]]}
; CHECK: [[SOURCE]] = !{i32 4, i32 100000}

target triple = "spir64"

declare void @_Z21__spirv_MemoryBarrierii(i32, i32)

define void @f() {
  call void @_Z21__spirv_MemoryBarrierii(i32 1, i32 784)
  ret void
}
