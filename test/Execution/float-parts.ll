; frexp and modf give their two results in order, and fptrunc.round rounds as asked.

; REQUIRES: llvm-21
; RUN: %execute(%s) 0xc1280000 0x3f800347 | FileCheck %s --match-full-lines
; CHECK: out: bf280000 4 bf000000 c1200000 3c01

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load float, ptr addrspace(1) %in, align 4
  %split = call { float, i32 } @llvm.frexp(float %x)
  store { float, i32 } %split, ptr addrspace(1) %out, align 4
  %parts = call { float, float } @llvm.modf(float %x)
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store { float, float } %parts, ptr addrspace(1) %out2, align 4
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %y = load float, ptr addrspace(1) %in1, align 4
  %up = call half @llvm.fptrunc.round(float %y, metadata !"round.upward")
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store half %up, ptr addrspace(1) %out4, align 4
  ret void
}
