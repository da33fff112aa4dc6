; 2^100 + 2^76 + 1 is just past halfway between two floats, so it rounds up.
; -2^100 converts exactly, and saturates an i96.

; RUN: %execute(%s) 1 0 0x1000 0x10 0xf1800000 | FileCheck %s --match-full-lines
; CHECK: out: 71800001 0 0 0 fffffff0 0 0 80000000

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %n = load i128, ptr addrspace(1) %in, align 4
  %in4 = getelementptr i32, ptr addrspace(1) %in, i64 4
  %x = load float, ptr addrspace(1) %in4, align 4
  %rounded = uitofp i128 %n to float
  store float %rounded, ptr addrspace(1) %out, align 4
  %exact = fptosi float %x to i128
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i128 %exact, ptr addrspace(1) %out1, align 4
  %least = call i96 @llvm.fptosi.sat(float %x)
  %out5 = getelementptr i32, ptr addrspace(1) %out, i64 5
  store i96 %least, ptr addrspace(1) %out5, align 4
  ret void
}
