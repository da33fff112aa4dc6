; A splice by an offset that is no constant, a masked division whose inactive lane has a zero, and an atomic that updates
; each lane on its own.

; REQUIRES: llvm-23
; RUN: %execute(%s) 1 2 0 4 3 | FileCheck %s --match-full-lines --check-prefixes=THREE
; RUN: %reexecute 1 2 0 4 4 | FileCheck %s --match-full-lines --check-prefixes=FOUR
; THREE: out: 4 a 14 1e 2 0 4 a a a 9 a b 16 1e 2c
; FOUR: out: a 14 1e 28 1 2 0 4 a a 9 a b 16 1e 2c

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %v = load <4 x i32>, ptr addrspace(1) %in
  %in4 = getelementptr i32, ptr addrspace(1) %in, i64 4
  %offset = load i32, ptr addrspace(1) %in4
  %tens = add <4 x i32> <i32 10, i32 20, i32 30, i32 40>, zeroinitializer

  %left = call <4 x i32> @llvm.vector.splice.left(<4 x i32> %v, <4 x i32> %tens, i32 %offset)
  store <4 x i32> %left, ptr addrspace(1) %out
  %right = call <4 x i32> @llvm.vector.splice.right(<4 x i32> %v, <4 x i32> %tens, i32 %offset)
  %out1 = getelementptr <4 x i32>, ptr addrspace(1) %out, i64 1
  store <4 x i32> %right, ptr addrspace(1) %out1

  %active = icmp ne <4 x i32> %v, zeroinitializer
  %quotient = call <4 x i32> @llvm.masked.udiv(<4 x i32> %tens, <4 x i32> %v, <4 x i1> %active)
  %merged = select <4 x i1> %active, <4 x i32> %quotient, <4 x i32> splat (i32 9)
  %out2 = getelementptr <4 x i32>, ptr addrspace(1) %out, i64 2
  store <4 x i32> %merged, ptr addrspace(1) %out2

  %out3 = getelementptr <4 x i32>, ptr addrspace(1) %out, i64 3
  store <4 x i32> %tens, ptr addrspace(1) %out3
  atomicrmw elementwise add ptr addrspace(1) %out3, <4 x i32> %v monotonic, align 16
  ret void
}
