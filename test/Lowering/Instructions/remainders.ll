; frem is fmod, lane by lane for a vector that SPIR-V lacks.

; RUN: llvm-spirv-lower remainders %s | FileCheck %s

target datalayout = "e-i64:64"
target triple = "spir64"

; CHECK: %r = call spir_func float @_Z16__spirv_ocl_fmodff(float %a, float %b)
define spir_func float @scalar(float %a, float %b) {
  %r = frem float %a, %b
  ret float %r
}

; CHECK-COUNT-5: call spir_func float @_Z16__spirv_ocl_fmodff
; CHECK-NOT: frem
define spir_func <5 x float> @odd(<5 x float> %a, <5 x float> %b) {
  %r = frem <5 x float> %a, %b
  ret <5 x float> %r
}
