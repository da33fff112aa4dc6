; An instruction and a decoration that only an overlay knows.
; RUN: llvm-spirv-invented %s --spirv-ext=+SPV_INTEL_sigmoid -o %t.spv
; RUN: llvm-spirv-invented -to-text %t.spv -o - | FileCheck %s
; RUN: llvm-spirv-invented -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=BACK
; RUN: not llvm-spirv-invented %s -o %t.refused 2>&1 | FileCheck %s --check-prefix=GATED
; RUN: not llvm-spirv %s --spirv-ext=+all -o %t.refused 2>&1 | FileCheck %s --check-prefix=UNKNOWN

; CHECK: Capability SigmoidINTEL
; CHECK: Decorate [[#NOISE:]] ColourACME 3 "pink"
; CHECK: NoiseACME [[#]] [[#NOISE]] [[#]] 8

; BACK: call spir_func float @_Z17__spirv_NoiseACMEii(i32 %seed, i32 8) {{.*}}!spirv.Decorations ![[#LIST:]]
; BACK: ![[#LIST]] = !{![[#ITEM:]]}
; BACK: ![[#ITEM]] = !{i32 9002, i32 3, !"pink"}

; GATED: --spirv-ext=+SPV_INTEL_sigmoid
; UNKNOWN: does not start with a known decoration

target triple = "spir64"

define spir_func float @f(i32 %seed) {
  %noise = call spir_func float @_Z17__spirv_NoiseACMEii(i32 %seed, i32 8), !spirv.Decorations !{!0}
  ret float %noise
}

declare spir_func float @_Z17__spirv_NoiseACMEii(i32, i32)

!0 = !{i32 9002, i32 3, !"pink"}
