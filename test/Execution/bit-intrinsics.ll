; A funnel shift by the width gives its operand back, and counts stop at an odd width.

; REQUIRES: llvm-22
; RUN: %execute(%s) 0x12345678 0xabcd 0x20 | FileCheck %s --match-full-lines
; CHECK: out: 12345678 785634 8 b3d50000 3c35658

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load i32, ptr addrspace(1) %in, align 4
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %b = load i32, ptr addrspace(1) %in1, align 4
  %in2 = getelementptr i32, ptr addrspace(1) %in, i64 2
  %by = load i32, ptr addrspace(1) %in2, align 4
  %same = call i32 @llvm.fshl(i32 %a, i32 %b, i32 %by)
  store i32 %same, ptr addrspace(1) %out, align 4
  %wide = zext i32 %a to i48
  %swapped = call i48 @llvm.bswap(i48 %wide)
  %top = lshr i48 %swapped, 24
  %top.t = trunc i48 %top to i24
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i24 %top.t, ptr addrspace(1) %out1, align 4
  %narrow = trunc i32 %b to i24
  %zeros = call i24 @llvm.ctlz(i24 %narrow, i1 false)
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i24 %zeros, ptr addrspace(1) %out2, align 4
  %reversed = call i32 @llvm.bitreverse(i32 %b)
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %reversed, ptr addrspace(1) %out3, align 4
  %product = call i32 @llvm.clmul(i32 %a, i32 %b)
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i32 %product, ptr addrspace(1) %out4, align 4
  ret void
}
