; Each call to one overload keeps its own operands, flags and name.
; RUN: llvm-spirv -s -S %s -o - | FileCheck %s --implicit-check-not=_Z4fmax

target triple = "spir64"

declare spir_func float @_Z4fmaxff(float, float)

; CHECK: %a = call nnan spir_func float @_Z16__spirv_ocl_fmaxff(float %x, float %y) #[[CALL:[0-9]+]]
; CHECK: %b = call spir_func float @_Z16__spirv_ocl_fmaxff(float %a, float 1.000000e+00) #[[CALL]], !fpmath
; CHECK: %c = call ninf spir_func float @_Z16__spirv_ocl_fmaxff(float %b, float %b) #[[CALL]]
define spir_func float @f(float %x, float %y) {
  %a = tail call nnan spir_func float @_Z4fmaxff(float %x, float %y)
  %b = call spir_func float @_Z4fmaxff(float %a, float 1.0), !fpmath !{float 2.5}
  %c = tail call ninf spir_func float @_Z4fmaxff(float %b, float %b)
  ret float %c
}

!opencl.ocl.version = !{!0}
!0 = !{i32 1, i32 2}
