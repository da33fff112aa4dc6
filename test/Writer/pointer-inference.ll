; A pointer's type comes from its uses, through calls, phis and selects.
; RUN: %write(%s) | FileCheck %s --implicit-check-not=Bitcast

target triple = "spir64-unknown-unknown"

; CHECK-DAG: TypeFloat [[#FLOAT:]] 32
; CHECK-DAG: TypePointer [[#POINTER:]] 5 [[#FLOAT]]
; CHECK-COUNT-3: FunctionParameter [[#POINTER]]
define internal spir_func float @load(ptr addrspace(1) %p) {
  %x = load float, ptr addrspace(1) %p
  ret float %x
}

define spir_kernel void @k(ptr addrspace(1) %a, ptr addrspace(1) %b, i32 %n) {
entry:
  %c = icmp eq i32 %n, 0
; CHECK: Select [[#POINTER]]
  %either = select i1 %c, ptr addrspace(1) %a, ptr addrspace(1) null
  br i1 %c, label %other, label %end
other:
  br label %end
end:
; CHECK: Phi [[#POINTER]]
  %p = phi ptr addrspace(1) [ %either, %entry ], [ %b, %other ]
  %x = call spir_func float @load(ptr addrspace(1) %p)
  ret void
}
