; A builtin keeps its fast-math flags in a module of SPIR-V 1.6, and is no reason for a module to be one.
; RUN: %write(%s --spirv-max-version=1.6) | FileCheck %s --check-prefix=OLD --implicit-check-not=FPFastMathMode
; RUN: sed s/spirv64/spirv64v1.6/ %s > %t.ll
; RUN: %write(%t.ll) | FileCheck %s
; RUN: %read() | FileCheck %s --check-prefix=BACK

; OLD: 119734787 65536
; CHECK-DAG: Decorate [[#MIN:]] FPFastMathMode 3
; CHECK-DAG: Decorate [[#ROOT:]] FPFastMathMode 4
; CHECK: ExtInst [[#]] [[#MIN]] [[#]] fmin
; CHECK: ExtInst [[#]] [[#ROOT]] [[#]] sqrt
; BACK: call nnan ninf spir_func float @_Z4fminff

target triple = "spirv64"

declare spir_func float @_Z4fminff(float, float)

define spir_func float @f(float %x, float %y) {
  %min = call nnan ninf spir_func float @_Z4fminff(float %x, float %y)
  %root = call nsz float @llvm.sqrt.f32(float %min)
  ret float %root
}

!opencl.ocl.version = !{!0}
!0 = !{i32 3, i32 0}
