; A gather through a vector of pointers, and a masked store, skip the lanes that are off.

; RUN: %execute(%s) 3 0 1 0x4d | FileCheck %s --match-full-lines
; CHECK: out: 4d 9 0 3 3 0 1 4d

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %v = load <4 x i32>, ptr addrspace(1) %in, align 4
  %on = icmp ne <4 x i32> %v, zeroinitializer
  %places = getelementptr i32, ptr addrspace(1) %in, <4 x i32> <i32 3, i32 1000000, i32 1, i32 0>
  %got = call <4 x i32> @llvm.masked.gather.v4i32.v4p1(<4 x ptr addrspace(1)> %places, i32 4, <4 x i1> %on, <4 x i32> splat (i32 9))
  store <4 x i32> %got, ptr addrspace(1) %out, align 4
  %to = getelementptr i32, ptr addrspace(1) %out, i64 4
  %fives = select <4 x i1> %on, <4 x i32> %v, <4 x i32> splat (i32 5)
  call void @llvm.masked.store.v4i32.p1(<4 x i32> %fives, ptr addrspace(1) %to, i32 4, <4 x i1> %on)
  ret void
}

declare <4 x i32> @llvm.masked.gather.v4i32.v4p1(<4 x ptr addrspace(1)>, i32, <4 x i1>, <4 x i32>)
declare void @llvm.masked.store.v4i32.p1(<4 x i32>, ptr addrspace(1), i32, <4 x i1>)
