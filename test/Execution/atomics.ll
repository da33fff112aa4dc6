; Updates that SPIR-V lacks, from 64 work-items: each byte and float counts them all,
; and its neighbours stay as they were.

; REFUSED-FOR: mesa: with the order SequentiallyConsistent
; RUN: %execute(%s) 1 | FileCheck %s --match-full-lines
; CHECK: out: c04000 42000000 4

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) !reqd_work_group_size !{i32 64, i32 1, i32 1} {
  %one = load i8, ptr addrspace(1) %in, align 4
  %byte1 = getelementptr i8, ptr addrspace(1) %out, i64 1
  %byte2 = getelementptr i8, ptr addrspace(1) %out, i64 2
  %float = getelementptr i8, ptr addrspace(1) %out, i64 4
  %wraps = getelementptr i8, ptr addrspace(1) %out, i64 8
  atomicrmw add ptr addrspace(1) %byte1, i8 %one monotonic
  atomicrmw sub ptr addrspace(1) %byte2, i8 %one seq_cst
  atomicrmw fadd ptr addrspace(1) %float, float 0.5 monotonic
  atomicrmw uinc_wrap ptr addrspace(1) %wraps, i32 9 monotonic
  ret void
}
