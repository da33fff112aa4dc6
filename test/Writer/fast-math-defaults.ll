; With a default fast-math mode, each instruction still allows what its own flags do and no more.
; RUN: llvm-spirv %s --spirv-ext=+SPV_KHR_float_controls2 -o %t.spv && spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=OpExecutionMode
; A default only allows, so without its extension it is dropped.
; RUN: llvm-spirv %s -o - | spirv-dis - | FileCheck %s --check-prefix=PLAIN --implicit-check-not=FPFastMathDefault

target triple = "spir64"

; CHECK: OpExecutionModeId %[[#K:]] FPFastMathDefault %float %uint_458767
; SignedZeroInfNanPreserve takes three bits from the default for its width.
; CHECK: OpExecutionModeId %[[#K]] FPFastMathDefault %double %uint_8
; CHECK: OpDecorate %strict FPFastMathMode None
; CHECK: OpDecorate %after FPFastMathMode NotNaN{{$}}
; CHECK: OpDecorate %loose FPFastMathMode NotNaN|NotInf|NSZ|AllowRecip|AllowContract|AllowReassoc|AllowTransform{{$}}
; PLAIN: SignedZeroInfNanPreserve 64
; PLAIN: ContractionOff
define spir_kernel void @k(float %x) {
  %strict = fmul float %x, %x
  %after = fadd nnan contract float %strict, %x
  %loose = fdiv fast float %x, 3.0
  ret void
}

!spirv.ExecutionMode = !{!0, !1, !2}
!0 = !{ptr @k, i32 6028, float poison, i32 16}
!1 = !{ptr @k, i32 6028, double poison, i32 15}
!2 = !{ptr @k, i32 4461, i32 64}
