; Intrinsics that search, reverse or splice the first lanes of a vector, and the masks of a loop's independent lanes.

; REQUIRES: llvm-22
; Before LLVM 23, the masks take pointers.
; RUN: %if llvm-23 %{ cat %} %else %{ sed -E '/dependence/s/i64 (%[a-z]+).address/ptr \1/g' %} < %s > %t.ll
; RUN: %execute(%t.ll) 0 0 7 8 3 | FileCheck %s --match-full-lines
; CHECK: out: 7 0 0 2 7 1 2 4 3 f 3 1 3

target datalayout = "e-i64:64"
target triple = "spir64"

define internal spir_func void @put(ptr addrspace(1) %out, i64 %at, <4 x i1> %mask) {
  %bits = bitcast <4 x i1> %mask to i4
  %word = zext i4 %bits to i32
  %place = getelementptr i32, ptr addrspace(1) %out, i64 %at
  store i32 %word, ptr addrspace(1) %place
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %memory = alloca [4 x i32]
  %v = load <4 x i32>, ptr addrspace(1) %in
  %in4 = getelementptr i32, ptr addrspace(1) %in, i64 4
  %three = load i32, ptr addrspace(1) %in4

  %reversed = call <4 x i32> @llvm.experimental.vp.reverse(<4 x i32> %v, <4 x i1> splat (i1 true), i32 %three)
  call void @llvm.vp.store(<4 x i32> %reversed, ptr addrspace(1) %out, <4 x i1> splat (i1 true), i32 %three)
  %zeros = call i32 @llvm.vp.cttz.elts(<4 x i32> %v, i1 false, <4 x i1> splat (i1 true), i32 %three)
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %zeros, ptr addrspace(1) %out3
  %spliced = call <4 x i32> @llvm.experimental.vp.splice(<4 x i32> %v, <4 x i32> <i32 1, i32 2, i32 3, i32 4>, i32 -1, <4 x i1> splat (i1 true), i32 %three, i32 %three)
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  call void @llvm.vp.store(<4 x i32> %spliced, ptr addrspace(1) %out4, <4 x i1> splat (i1 true), i32 %three)
  %found = call <4 x i1> @llvm.experimental.vector.match(<4 x i32> %v, <2 x i32> <i32 8, i32 7>, <4 x i1> <i1 true, i1 true, i1 true, i1 false>)
  call spir_func void @put(ptr addrspace(1) %out, i64 7, <4 x i1> %found)

  %later = getelementptr i32, ptr %memory, i32 %zeros
  %memory.address = ptrtoint ptr %memory to i64
  %later.address = ptrtoint ptr %later to i64
  %ahead = call <4 x i1> @llvm.loop.dependence.war.mask(i64 %memory.address, i64 %later.address, i64 4)
  call spir_func void @put(ptr addrspace(1) %out, i64 8, <4 x i1> %ahead)
  %behind = call <4 x i1> @llvm.loop.dependence.war.mask(i64 %later.address, i64 %memory.address, i64 4)
  call spir_func void @put(ptr addrspace(1) %out, i64 9, <4 x i1> %behind)
  %either = call <4 x i1> @llvm.loop.dependence.raw.mask(i64 %later.address, i64 %memory.address, i64 4)
  call spir_func void @put(ptr addrspace(1) %out, i64 10, <4 x i1> %either)

  %first = call { <4 x i32>, i32 } @llvm.vp.load.ff(ptr addrspace(1) %in4, <4 x i1> splat (i1 true), i32 %three)
  %count = extractvalue { <4 x i32>, i32 } %first, 1
  %out11 = getelementptr i32, ptr addrspace(1) %out, i64 11
  store i32 %count, ptr addrspace(1) %out11
  %loaded = extractvalue { <4 x i32>, i32 } %first, 0
  %out12 = getelementptr i32, ptr addrspace(1) %out, i64 12
  call void @llvm.vp.store(<4 x i32> %loaded, ptr addrspace(1) %out12, <4 x i1> splat (i1 true), i32 %count)
  ret void
}
