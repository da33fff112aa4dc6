; An instruction and a decoration that only an overlay knows, and the family in Inputs/Tallies, which has code for a
; type, an instruction and a piece of metadata.
; RUN: llvm-spirv-invented %s --spirv-ext=+SPV_INTEL_sigmoid -o %t.spv
; RUN: llvm-spirv-invented -to-text %t.spv -o - | FileCheck %s
; RUN: llvm-spirv-invented -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=BACK
; RUN: not llvm-spirv-invented %s -o %t.refused 2>&1 | FileCheck %s --check-prefix=GATED
; RUN: not llvm-spirv %s --spirv-ext=+all -o %t.refused 2>&1 | FileCheck %s --check-prefix=UNKNOWN

; CHECK: Capability SigmoidINTEL
; CHECK: Decorate [[#NOISE:]] ColourACME 3 "pink"
; CHECK: Decorate [[#COUNT:]] UrgencyACME 7
; CHECK: TypeTallyACME [[#TALLY:]]
; CHECK: NoiseACME [[#]] [[#NOISE]] [[#]] 8
; CHECK: FunctionParameter [[#TALLY]] [[#VOTES:]]
; CHECK: CountACME [[#]] [[#COUNT]] [[#VOTES]]

; BACK: call spir_func float @_Z17__spirv_NoiseACMEii(i32 %seed, i32 8) {{.*}}!spirv.Decorations ![[#LIST:]]
; BACK: define spir_func i32 @g(target("spirv.acme.tally") %votes)
; BACK: call {{.*}}i32 @acme_count(target("spirv.acme.tally") %votes), !acme.urgency ![[#URGENCY:]]
; BACK: ![[#LIST]] = !{![[#ITEM:]]}
; BACK: ![[#ITEM]] = !{i32 9002, i32 3, !"pink"}
; BACK: ![[#URGENCY]] = !{i32 7}

; GATED: --spirv-ext=+SPV_INTEL_sigmoid
; UNKNOWN: target("spirv.acme.tally") is not a SPIR-V type

target triple = "spir64"

define spir_func float @f(i32 %seed) {
  %noise = call spir_func float @_Z17__spirv_NoiseACMEii(i32 %seed, i32 8), !spirv.Decorations !{!0}
  ret float %noise
}

define spir_func i32 @g(target("spirv.acme.tally") %votes) {
  %count = call i32 @acme_count(target("spirv.acme.tally") %votes), !acme.urgency !{i32 7}
  ret i32 %count
}

declare i32 @acme_count(target("spirv.acme.tally"))
declare spir_func float @_Z17__spirv_NoiseACMEii(i32, i32)

!0 = !{i32 9002, i32 3, !"pink"}
