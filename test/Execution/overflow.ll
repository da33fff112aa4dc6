; Overflow is found and saturated with the sign of the intrinsic, at standard and odd widths.

; RUN: %execute(%s) 0xffffffff 2 0x7fffff | FileCheck %s --match-full-lines
; CHECK: out: fffffffe 1 fffffffe 0 7fffff ffffffff ffffffff

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load i32, ptr addrspace(1) %in, align 4
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %b = load i32, ptr addrspace(1) %in1, align 4
  %in2 = getelementptr i32, ptr addrspace(1) %in, i64 2
  %c = load i24, ptr addrspace(1) %in2, align 4
  %unsigned = call { i32, i1 } @llvm.umul.with.overflow(i32 %a, i32 %b)
  store { i32, i1 } %unsigned, ptr addrspace(1) %out, align 4
  %signed = call { i32, i1 } @llvm.smul.with.overflow(i32 %a, i32 %b)
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store { i32, i1 } %signed, ptr addrspace(1) %out2, align 4
  %most = call i24 @llvm.sadd.sat(i24 %c, i24 %c)
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i24 %most, ptr addrspace(1) %out4, align 4
  %order = call i32 @llvm.scmp(i32 %a, i32 %b)
  %out5 = getelementptr i32, ptr addrspace(1) %out, i64 5
  store i32 %order, ptr addrspace(1) %out5, align 4
  %half = call i32 @llvm.sdiv.fix(i32 %a, i32 %b, i32 1)
  %out6 = getelementptr i32, ptr addrspace(1) %out, i64 6
  store i32 %half, ptr addrspace(1) %out6, align 4
  ret void
}
