; The string attributes come back, and a float control is a mode for each width.
; spirv-val does not know that the extension allows this vector.
; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_vector_compute,+SPV_INTEL_float_controls2 -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s
; RUN: %read() | FileCheck %s --check-prefix=BACK

; CHECK-DAG: ExecutionMode [[#]] 5620 16
; CHECK-DAG: ExecutionMode [[#]] 5620 64
; CHECK-DAG: VectorComputeFunctionINTEL
; CHECK-DAG: TypeVector [[#]] [[#]] 7
; BACK: @k(<7 x i32> "VCArgumentIOKind"="1" %v)
; BACK: "VCFloatControl"="16" "VCFunction" "VCSLMSize"="64"

target triple = "spir64"

define spir_kernel void @k(<7 x i32> "VCArgumentIOKind"="1" %v) "VCFunction" "VCFloatControl"="16" "VCSLMSize"="64" {
  ret void
}
