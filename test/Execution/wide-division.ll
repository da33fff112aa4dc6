; A signed quotient rounds towards zero, and the remainder has the sign of the dividend.

; RUN: %execute(%s) 0xffffffff 0xffffffff 0x76543210 0xfedcba98 3 0 1 0 | FileCheck %s --match-full-lines
; CHECK: out: 7654320e fedcba98 0 0 76543212 fedcba98 ffffffff ffffffff 9d0369c9 369d036 ffffffff ffffffff

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load i128, ptr addrspace(1) %in, align 4
  %in4 = getelementptr i32, ptr addrspace(1) %in, i64 4
  %b = load i128, ptr addrspace(1) %in4, align 4
  %unsigned = udiv i128 %a, %b
  store i128 %unsigned, ptr addrspace(1) %out, align 4
  %signed = sdiv i128 %a, %b
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i128 %signed, ptr addrspace(1) %out4, align 4
  %remainder = srem i128 %a, %b
  %out8 = getelementptr i32, ptr addrspace(1) %out, i64 8
  store i128 %remainder, ptr addrspace(1) %out8, align 4
  ret void
}
