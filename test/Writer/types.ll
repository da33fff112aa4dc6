; Each type is declared once, with the capability that it needs.
; RUN: %write(%s) | FileCheck %s
; RUN: %read() | FileCheck %s --check-prefix=BACK

target triple = "spir64-unknown-unknown"

; CHECK-DAG: Capability Int8
; CHECK-DAG: Capability Int64
; CHECK-DAG: Capability Float64
; CHECK-DAG: Capability Vector16
; CHECK-DAG: Name [[#PACKED:]] "packed"
; CHECK-DAG: Decorate [[#PACKED]] CPacked
; CHECK-DAG: TypeInt [[#CHAR:]] 8 0
; CHECK-DAG: TypeFloat [[#DOUBLE:]] 64
; CHECK-DAG: TypeVector [[#]] [[#CHAR]] 16
; CHECK-DAG: TypeArray [[#ARRAY:]] [[#DOUBLE]]
; CHECK-DAG: TypeStruct [[#PACKED]] [[#CHAR]] [[#ARRAY]]
; CHECK-DAG: TypeBool
; CHECK-DAG: TypeImage [[#]] [[#]] 1 0 1 0 0 0 1
; BACK: %packed = type <{ i8, [3 x double] }>
; BACK: @f(%packed %s, <16 x i8> %v, i1 %b, target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 1) %image)
%packed = type <{ i8, [3 x double] }>

define spir_func void @f(%packed %s, <16 x i8> %v, i1 %b, target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 1) %image) {
  ret void
}
