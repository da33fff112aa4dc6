; memmove of a run-time length copies overlapping bytes backwards, and memset fills.

; RUN: %execute(%s) 5 0x44332211 0x88776655 | FileCheck %s --match-full-lines
; CHECK: out: 33221111 88775544 11111111 11

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %length = load i32, ptr addrspace(1) %in, align 4
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %bytes = load i64, ptr addrspace(1) %in1, align 4
  store i64 %bytes, ptr addrspace(1) %out, align 4
  %next = getelementptr i8, ptr addrspace(1) %out, i64 1
  call void @llvm.memmove(ptr addrspace(1) %next, ptr addrspace(1) %out, i32 %length, i1 false)
  %byte = trunc i64 %bytes to i8
  %rest = getelementptr i8, ptr addrspace(1) %out, i64 8
  call void @llvm.memset(ptr addrspace(1) %rest, i8 %byte, i32 %length, i1 false)
  ret void
}
