; An i128 carries, multiplies and shifts across its limbs.

; RUN: %execute(%s) 0xffffffff 0xffffffff 0x76543210 0xfedcba98 3 0 1 0 0x44 | FileCheck %s --match-full-lines
; CHECK: out: 2 0 76543212 fedcba98 fffffffd ffffffff 62fc9631 fc962fc9 87654321 ffedcba9 ffffffff ffffffff 0 0 fffffff0 ffffffff

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load i128, ptr addrspace(1) %in, align 4
  %in4 = getelementptr i32, ptr addrspace(1) %in, i64 4
  %b = load i128, ptr addrspace(1) %in4, align 4
  %in8 = getelementptr i32, ptr addrspace(1) %in, i64 8
  %by = load i128, ptr addrspace(1) %in8, align 4
  %sum = add i128 %a, %b
  store i128 %sum, ptr addrspace(1) %out, align 4
  %product = mul i128 %a, %b
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i128 %product, ptr addrspace(1) %out4, align 4
  %right = ashr i128 %a, %by
  %out8 = getelementptr i32, ptr addrspace(1) %out, i64 8
  store i128 %right, ptr addrspace(1) %out8, align 4
  %left = shl i128 %a, %by
  %out12 = getelementptr i32, ptr addrspace(1) %out, i64 12
  store i128 %left, ptr addrspace(1) %out12, align 4
  ret void
}
