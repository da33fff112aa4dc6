; Decorations by number and by their older metadata give the same.
; RUN: %write(%s --spirv-ext=+SPV_INTEL_fpga_cluster_attributes) | FileCheck %s
; RUN: %read() | FileCheck %s --check-prefix=BACK
; RUN: not llvm-spirv %s -o %t.refused 2>&1 | FileCheck %s --check-prefix=GATED

; CHECK-DAG: Capability FPGAClusterAttributesINTEL
; CHECK-DAG: Capability FPGAClusterAttributesV2INTEL
; CHECK-DAG: Extension "SPV_INTEL_fpga_cluster_attributes"
; CHECK-DAG: Name [[#NUMBERED:]] "numbered"
; CHECK-DAG: Name [[#NAMED:]] "named"
; CHECK-DAG: Decorate [[#NUMBERED]] StallEnableINTEL
; CHECK-DAG: Decorate [[#NUMBERED]] StallFreeINTEL
; CHECK-DAG: Decorate [[#NAMED]] StallEnableINTEL
; CHECK-DAG: Decorate [[#NAMED]] StallFreeINTEL

; BACK: @numbered() {{.*}}!stall_enable ![[#ONE:]]
; BACK-SAME: !stall_free ![[#ONE]]
; BACK: @named() {{.*}}!stall_enable ![[#ONE]] !stall_free ![[#ONE]]
; BACK: ![[#ONE]] = !{i32 1}

; GATED: --spirv-ext=+SPV_INTEL_fpga_cluster_attributes

target triple = "spir64"

define spir_func void @numbered() !spirv.Decorations !{!{i32 5905}, !{i32 6151}} {
  ret void
}

define spir_func void @named() !stall_enable !{i32 1} !stall_free !{i32 1} {
  ret void
}
