; A pointer that is used as two types is cast, even if it points to itself.
; RUN: %write(%s) | FileCheck %s

target triple = "spir64-unknown-unknown"

; CHECK: Load
; CHECK: Bitcast [[#]] [[#CAST:]]
; CHECK: Store [[#CAST]]
define spir_func void @pun(ptr addrspace(1) %p) {
  %n = load i32, ptr addrspace(1) %p
  store float 1.0, ptr addrspace(1) %p
  ret void
}

; CHECK: Bitcast
; CHECK: Store
define spir_func void @cycle(ptr addrspace(1) %p) {
  store ptr addrspace(1) %p, ptr addrspace(1) %p
  ret void
}
