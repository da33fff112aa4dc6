; A function's mode for denormals travels in AuxData under the same names, whatever the version of LLVM calls it.

; RUN: llvm-as %s -o %t.bc
; RUN: %write(%t.bc --spirv-preserve-auxdata) | FileCheck %s
; CHECK-DAG: "denormal-fp-math"
; CHECK-DAG: "preserve-sign,ieee"
; CHECK-DAG: "denormal-fp-math-f32"
; CHECK-DAG: "dynamic,dynamic"

; RUN: llvm-spirv -r -S --spirv-preserve-auxdata %t.spv -o - | FileCheck %s --check-prefix=%if llvm-23 %{NEW%} %else %{OLD%}
; OLD: "denormal-fp-math"="preserve-sign,ieee" "denormal-fp-math-f32"="dynamic,dynamic"
; NEW: denormal_fpenv(preservesign|ieee, float: dynamic)

target triple = "spir64"

define spir_func void @f() "denormal-fp-math"="preserve-sign,ieee" "denormal-fp-math-f32"="dynamic,dynamic" {
  ret void
}
