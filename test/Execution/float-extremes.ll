; minimum keeps a NaN, minimumnum drops it, and both put -0 below +0.
; is.fpclass tells a negative quiet NaN from a negative subnormal.

; REQUIRES: llvm-20
; RUN: %execute(%s) 0xffc00000 0x40000000 0x80000000 0 0x80000001 | FileCheck %s --match-full-lines
; CHECK: out: 7fc00000 40000000 80000000 0 1

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %nan = load float, ptr addrspace(1) %in, align 4
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %two = load float, ptr addrspace(1) %in1, align 4
  %in2 = getelementptr i32, ptr addrspace(1) %in, i64 2
  %minus = load float, ptr addrspace(1) %in2, align 4
  %in3 = getelementptr i32, ptr addrspace(1) %in, i64 3
  %plus = load float, ptr addrspace(1) %in3, align 4
  %in4 = getelementptr i32, ptr addrspace(1) %in, i64 4
  %tiny = load float, ptr addrspace(1) %in4, align 4
  %kept = call float @llvm.minimum(float %two, float %nan)
  store float %kept, ptr addrspace(1) %out, align 4
  %dropped = call float @llvm.minimumnum(float %two, float %nan)
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store float %dropped, ptr addrspace(1) %out1, align 4
  %zero = call float @llvm.minimum(float %minus, float %plus)
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store float %zero, ptr addrspace(1) %out2, align 4
  %no = call i1 @llvm.is.fpclass(float %nan, i32 16)
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i1 %no, ptr addrspace(1) %out3, align 4
  %yes = call i1 @llvm.is.fpclass(float %tiny, i32 16)
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i1 %yes, ptr addrspace(1) %out4, align 4
  ret void
}
