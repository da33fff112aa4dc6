; A function that has the name of an instruction of OpenCL.std, and not of a
; function of OpenCL C, is the user's own.
; RUN: %write(%s) | FileCheck %s --implicit-check-not='{{ExtInst [0-9]}}'
; CHECK-DAG: LinkageAttributes "_Z6fclampfff" Import
; CHECK-DAG: LinkageAttributes "_Z5s_absi" Import
target triple = "spir64-unknown-unknown"

declare spir_func float @_Z6fclampfff(float, float, float)
declare spir_func i32 @_Z5s_absi(i32)

define spir_func float @f(float %x, i32 %n) {
  %a = call spir_func i32 @_Z5s_absi(i32 %n)
  %y = call spir_func float @_Z6fclampfff(float %x, float 1.0, float 2.0)
  ret float %y
}

!opencl.ocl.version = !{!0}
!0 = !{i32 1, i32 2}
