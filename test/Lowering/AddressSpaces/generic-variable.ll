; No variable has the generic storage class.

; RUN: %write(%s) > %t.spt
; RUN: %read() | FileCheck %s
; CHECK: @counter = internal addrspace(1) global i32 7
; CHECK: addrspacecast ptr addrspace(1) @counter to ptr addrspace(4)

target triple = "spir64"

@counter = internal addrspace(4) global i32 7

define spir_func i32 @f() {
  %v = load i32, ptr addrspace(4) @counter
  ret i32 %v
}
