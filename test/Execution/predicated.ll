; Lanes that are masked off or past the length neither divide, load, store nor join a reduction.

; RUN: %execute(%s) 12 20 30 40 3 | FileCheck %s --match-full-lines
; CHECK: out: 4 0 5 0 2b 7 7 1e 7

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %in4 = getelementptr i32, ptr addrspace(1) %in, i64 4
  %n = load i32, ptr addrspace(1) %in4, align 4
  %v = call <4 x i32> @llvm.vp.load.v4i32.p1(ptr addrspace(1) align 4 %in, <4 x i1> splat (i1 true), i32 %n)
  %q = call <4 x i32> @llvm.vp.udiv.v4i32(<4 x i32> %v, <4 x i32> <i32 3, i32 0, i32 6, i32 0>, <4 x i1> <i1 1, i1 0, i1 1, i1 1>, i32 %n)
  call void @llvm.vp.store.v4i32.p1(<4 x i32> %q, ptr addrspace(1) align 4 %out, <4 x i1> <i1 1, i1 0, i1 1, i1 1>, i32 %n)
  %sum = call i32 @llvm.vp.reduce.add.v4i32(i32 1, <4 x i32> %v, <4 x i1> <i1 1, i1 0, i1 1, i1 1>, i32 %n)
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i32 %sum, ptr addrspace(1) %out4, align 4
  %most = call <4 x i32> @llvm.vp.umax.v4i32(<4 x i32> %v, <4 x i32> splat (i32 25), <4 x i1> splat (i1 true), i32 %n)
  %big = call <4 x i1> @llvm.vp.icmp.v4i32(<4 x i32> %most, <4 x i32> splat (i32 25), metadata !"ugt", <4 x i1> splat (i1 true), i32 %n)
  %merged = call <4 x i32> @llvm.vp.merge.v4i32(<4 x i1> %big, <4 x i32> %most, <4 x i32> splat (i32 7), i32 %n)
  %out5 = getelementptr i32, ptr addrspace(1) %out, i64 5
  store <4 x i32> %merged, ptr addrspace(1) %out5, align 4
  ret void
}
