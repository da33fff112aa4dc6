; Lanes are interleaved, spliced, compressed, and multiplied as matrices stored by column.

; RUN: %execute(%s) 1 2 3 4 | FileCheck %s --match-full-lines
; CHECK: out: 1 3 2 4 4 1 2 3 2 4 9 9 7 a f 16

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load <2 x i32>, ptr addrspace(1) %in, align 4
  %in2 = getelementptr i32, ptr addrspace(1) %in, i64 2
  %b = load <2 x i32>, ptr addrspace(1) %in2, align 4
  %v = load <4 x i32>, ptr addrspace(1) %in, align 4
  %woven = call <4 x i32> @llvm.vector.interleave2(<2 x i32> %a, <2 x i32> %b)
  store <4 x i32> %woven, ptr addrspace(1) %out, align 4
  %turned = call <4 x i32> @llvm.vector.splice.v4i32(<4 x i32> %v, <4 x i32> %v, i32 -1)
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store <4 x i32> %turned, ptr addrspace(1) %out4, align 4
  %even = call <4 x i32> @llvm.experimental.vector.compress(<4 x i32> %v, <4 x i1> <i1 0, i1 1, i1 0, i1 1>, <4 x i32> splat (i32 9))
  %out8 = getelementptr i32, ptr addrspace(1) %out, i64 8
  store <4 x i32> %even, ptr addrspace(1) %out8, align 4
  %square = call <4 x i32> @llvm.matrix.multiply(<4 x i32> %v, <4 x i32> %v, i32 2, i32 2, i32 2)
  %out12 = getelementptr i32, ptr addrspace(1) %out, i64 12
  store <4 x i32> %square, ptr addrspace(1) %out12, align 4
  ret void
}

declare <4 x i32> @llvm.vector.splice.v4i32(<4 x i32>, <4 x i32>, i32)
