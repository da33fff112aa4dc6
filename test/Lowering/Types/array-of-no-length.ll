; An imported array of no length has one element in SPIR-V, and none again once it is read. One of one element keeps it.

; RUN: llvm-spirv %s -o %t.spv && spirv-val %t.spv
; RUN: %read() | FileCheck %s
; RUN: llvm-spirv %s --spirv-ext=+SPV_KHR_untyped_pointers -o %t.spv
; RUN: %read() | FileCheck %s
; CHECK: @dynamic = external addrspace(3) global [0 x i16]
; CHECK: @single = external addrspace(3) global [1 x i16]

target datalayout = "e-i64:64"
target triple = "spir64"

@dynamic = external addrspace(3) global [0 x i16], align 2
@single = external addrspace(3) global [1 x i16], align 2

define spir_kernel void @k(i64 %i) {
  %x = load i16, ptr addrspace(3) @single
  %place = getelementptr [0 x i16], ptr addrspace(3) @dynamic, i64 0, i64 %i
  store i16 %x, ptr addrspace(3) %place
  ret void
}
