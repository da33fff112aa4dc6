; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_fpga_memory_attributes -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s
; RUN: %read(--spirv-target-env=SPV-IR) | FileCheck %s --check-prefix=FRIENDLY
; RUN: %read() | FileCheck %s --check-prefix=PLAIN --implicit-check-not=spirv.Decorations
; RUN: not llvm-spirv %s -o %t.refused 2>&1 | FileCheck %s --check-prefix=GATED

; CHECK: Capability FPGAMemoryAttributesINTEL
; CHECK-DAG: Decorate [[#G:]] RegisterINTEL
; CHECK-DAG: Decorate [[#G]] MemoryINTEL "MLAB"
; CHECK-DAG: Decorate [[#G]] NumbanksINTEL 4
; CHECK-DAG: Decorate [[#G]] BankwidthINTEL 8
; CHECK-DAG: Decorate [[#G]] MaxPrivateCopiesINTEL 2
; CHECK-DAG: Decorate [[#G]] SinglepumpINTEL
; CHECK-DAG: Decorate [[#G]] DoublepumpINTEL
; CHECK-DAG: Decorate [[#G]] MaxReplicatesINTEL 5
; CHECK-DAG: Decorate [[#G]] SimpleDualPortINTEL
; CHECK-DAG: Decorate [[#G]] MergeINTEL "key" "depth"
; CHECK-DAG: Decorate [[#G]] BankBitsINTEL 2 3
; CHECK-DAG: Decorate [[#G]] ForcePow2DepthINTEL 1
; CHECK-DAG: Decorate [[#G]] StridesizeINTEL 16
; CHECK-DAG: Decorate [[#G]] WordsizeINTEL 32
; CHECK-DAG: Decorate [[#G]] TrueDualPortINTEL

; FRIENDLY: @g = {{.*}}!spirv.Decorations
; FRIENDLY-DAG: !{i32 5825}
; FRIENDLY-DAG: !{i32 5834, !"key", !"depth"}
; FRIENDLY-DAG: !{i32 5835, i32 2, i32 3}
; FRIENDLY-DAG: !{i32 5836, i32 1}
; FRIENDLY-DAG: !{i32 5883, i32 16}
; FRIENDLY-DAG: !{i32 5885}

; PLAIN: @g = addrspace(1) global i32 0
; GATED: --spirv-ext=+SPV_INTEL_fpga_memory_attributes

target triple = "spir64"

@g = addrspace(1) global i32 0, !spirv.Decorations !{
  !{i32 5825}, !{i32 5826, !"MLAB"}, !{i32 5827, i32 4}, !{i32 5828, i32 8}, !{i32 5829, i32 2},
  !{i32 5830}, !{i32 5831}, !{i32 5832, i32 5}, !{i32 5833}, !{i32 5834, !"key", !"depth"},
  !{i32 5835, i32 2, i32 3}, !{i32 5836, i1 true}, !{i32 5883, i32 16}, !{i32 5884, i32 32}, !{i32 5885}}
