; A vector of five lanes is added, shuffled, indexed and reduced.

; RUN: %execute(%s) 1 2 3 4 5 3 | FileCheck %s --match-full-lines
; CHECK: out: a 1 4 8 1e

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %v = load <5 x i32>, ptr addrspace(1) %in, align 4
  %in5 = getelementptr i32, ptr addrspace(1) %in, i64 5
  %lane = load i32, ptr addrspace(1) %in5, align 4
  %twice = add <5 x i32> %v, %v
  %mixed = shufflevector <5 x i32> %v, <5 x i32> %twice, <3 x i32> <i32 9, i32 0, i32 6>
  store <3 x i32> %mixed, ptr addrspace(1) %out, align 4
  %picked = extractelement <5 x i32> %twice, i32 %lane
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %picked, ptr addrspace(1) %out3, align 4
  %total = call i32 @llvm.vector.reduce.add(<5 x i32> %twice)
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i32 %total, ptr addrspace(1) %out4, align 4
  ret void
}
