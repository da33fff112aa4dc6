; Metadata becomes decorations, and comes back in SPIR-V friendly IR.
; RUN: %write(%s) | FileCheck %s
; RUN: %read(--spirv-target-env=SPV-IR) | FileCheck %s --check-prefix=BACK

target triple = "spir64-unknown-unknown"

; CHECK-DAG: Decorate{{.*}} UserSemantic "note"
; CHECK-DAG: Decorate [[#]] Volatile
; BACK: @g = {{.*}}!spirv.Decorations
; BACK: @k({{.*}}!spirv.ParameterDecorations
; BACK-DAG: !{i32 5635, !"note"}
; BACK-DAG: !{i32 21}
@g = addrspace(1) global i32 0, !spirv.Decorations !{!{i32 5635, !"note"}}

define spir_kernel void @k(ptr addrspace(1) %p) !spirv.ParameterDecorations !{!{!{i32 21}}} {
  ret void
}
