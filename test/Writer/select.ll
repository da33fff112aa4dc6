; Before SPIR-V 1.4, a select of composites goes member by member.
; RUN: %write(%s) | FileCheck %s --implicit-check-not=CompositeExtract
; RUN: %write(%s --spirv-max-version=1.3) | FileCheck %s --check-prefix=OLD

target triple = "spir64-unknown-unknown"

; CHECK: {{^}}6 Select
; OLD-COUNT-2: {{^}}6 Select
; OLD: CompositeInsert
define spir_func { i32, <2 x float> } @f(i1 %c, { i32, <2 x float> } %a) {
  %either = select i1 %c, { i32, <2 x float> } %a, { i32, <2 x float> } zeroinitializer
  ret { i32, <2 x float> } %either
}
