; A variable's own address is stored when a kernel first runs.

; RUN: llvm-spirv-lower initializer-cycles %s | FileCheck %s
; CHECK: @head = {{.*}} inttoptr (i64
; CHECK: define spir_kernel void @k()
; CHECK-NEXT: call spir_func void @store.addresses()
; CHECK-COUNT-2: cmpxchg

target triple = "spir64"

@head = internal addrspace(1) global ptr addrspace(1) @head

define spir_kernel void @k() {
  ret void
}
