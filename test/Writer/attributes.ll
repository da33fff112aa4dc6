; Attributes become decorations and function controls, and come back.
; RUN: %write(%s) | FileCheck %s --implicit-check-not=MaxByteOffset
; RUN: %read() | FileCheck %s --check-prefix=BACK

target triple = "spir64-unknown-unknown"

; CHECK-DAG: Name [[#N:]] "n"
; CHECK-DAG: Name [[#P:]] "p"
; CHECK-DAG: Name [[#S:]] "s"
; CHECK-DAG: Decorate [[#N]] FuncParamAttr 0
; CHECK-DAG: Decorate [[#P]] FuncParamAttr 4
; CHECK-DAG: Decorate [[#P]] Alignment 8
; CHECK-DAG: Decorate [[#S]] FuncParamAttr 2
; CHECK: Function [[#]] [[#]] 2
; BACK: signext i16 @f(i8 zeroext %n, ptr noalias align 8 %p, ptr byval([2 x i32]) %s)
; BACK: attributes #0 = { noinline
define spir_func signext i16 @f(i8 zeroext %n, ptr noalias align 8 dereferenceable(32) %p, ptr byval([2 x i32]) %s) noinline {
  ret i16 0
}
