; An i24 wraps, divides, shifts and compares at its own width.

; RUN: %execute(%s) 0x7fffff 0xfffffd | FileCheck %s --match-full-lines
; CHECK: out: fffffffe ffd55556 fffffe 1

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load i24, ptr addrspace(1) %in, align 4
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %b = load i24, ptr addrspace(1) %in1, align 4
  %sum = add i24 %a, %a
  %sum.s = sext i24 %sum to i32
  store i32 %sum.s, ptr addrspace(1) %out, align 4
  %quotient = sdiv i24 %a, %b
  %quotient.s = sext i24 %quotient to i32
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %quotient.s, ptr addrspace(1) %out1, align 4
  %half = ashr i24 %b, 1
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i24 %half, ptr addrspace(1) %out2, align 4
  %less = icmp slt i24 %b, %a
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i1 %less, ptr addrspace(1) %out3, align 4
  ret void
}
