; Each parameter has one Volatile, also after a round trip.
; RUN: %write(%s) | FileCheck %s --implicit-check-not=Volatile
; RUN: %read() > %t.back.ll
; RUN: %write(%t.back.ll) | FileCheck %s --implicit-check-not=Volatile

; CHECK-DAG: Name [[#A:]] "a"
; CHECK-DAG: Name [[#B:]] "b"
; CHECK-DAG: Decorate [[#A]] Alignment 4
; CHECK-DAG: Decorate [[#A]] Volatile
; CHECK-DAG: Decorate [[#B]] FuncParamAttr 4
; CHECK-DAG: Decorate [[#B]] Volatile
; CHECK: TypeVoid

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) align 4 %a, ptr addrspace(1) %b, ptr addrspace(1) %c)
    !kernel_arg_type_qual !{!"const volatile", !"restrict const volatile", !"const"} {
  ret void
}
