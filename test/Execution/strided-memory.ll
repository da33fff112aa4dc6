; Matrices, strides, histograms and atomic copies reach the right elements.

; RUN: %execute(%s) 3 10 11 12 13 14 15 16 | FileCheck %s --match-full-lines
; CHECK: out: a b d e a b 0 d e 10 e c 0 6 3 0 a a b 3030303

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %three = load i32, ptr addrspace(1) %in
  %stride = zext i32 %three to i64
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %copy = alloca [5 x i32]
  call void @llvm.memcpy.p0.p1.i64(ptr %copy, ptr addrspace(1) %in1, i64 20, i1 false)
  %matrix = call <4 x i32> @llvm.matrix.column.major.load.v4i32.i64(ptr %copy, i64 %stride, i1 false, i32 2, i32 2)
  store <4 x i32> %matrix, ptr addrspace(1) %out, align 4
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store [5 x i32] zeroinitializer, ptr %copy
  call void @llvm.matrix.column.major.store.v4i32.i64(<4 x i32> %matrix, ptr %copy, i64 %stride, i1 false, i32 2, i32 2)
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) %out4, ptr %copy, i64 20, i1 false)

  %in7 = getelementptr i32, ptr addrspace(1) %in, i64 7
  %backwards = call <4 x i32> @llvm.experimental.vp.strided.load.v4i32.p1.i32(ptr addrspace(1) align 4 %in7, i32 -8, <4 x i1> splat (i1 true), i32 %three)
  %out9 = getelementptr i32, ptr addrspace(1) %out, i64 9
  call void @llvm.experimental.vp.strided.store.v4i32.p1.i32(<4 x i32> %backwards, ptr addrspace(1) align 4 %out9, i32 4, <4 x i1> splat (i1 true), i32 %three)

  %buckets = getelementptr i32, ptr addrspace(1) %out, <4 x i64> <i64 13, i64 14, i64 13, i64 15>
  call void @llvm.experimental.vector.histogram.add.v4p1.i32(<4 x ptr addrspace(1)> %buckets, i32 %three, <4 x i1> <i1 true, i1 true, i1 true, i1 false>)

  %out16 = getelementptr i32, ptr addrspace(1) %out, i64 16
  %out17 = getelementptr i32, ptr addrspace(1) %out, i64 17
  %out19 = getelementptr i32, ptr addrspace(1) %out, i64 19
  call void @llvm.memcpy.element.unordered.atomic.p1.p1.i32(ptr addrspace(1) align 4 %out16, ptr addrspace(1) align 4 %in1, i32 8, i32 4)
  call void @llvm.memmove.element.unordered.atomic.p1.p1.i32(ptr addrspace(1) align 4 %out17, ptr addrspace(1) align 4 %out16, i32 8, i32 4)
  %byte = trunc i32 %three to i8
  call void @llvm.memset.element.unordered.atomic.p1.i32(ptr addrspace(1) align 2 %out19, i8 %byte, i32 4, i32 2)
  ret void
}
