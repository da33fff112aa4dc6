; An i1 is -1 when signed, wraps when added, and is one bit of a cast vector.

; RUN: %execute(%s) 1 0 5 7 | FileCheck %s --match-full-lines
; CHECK: out: bf800000 1 0 d

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %true = load i1, ptr addrspace(1) %in, align 4
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %false = load i1, ptr addrspace(1) %in1, align 4
  %float = sitofp i1 %true to float
  store float %float, ptr addrspace(1) %out, align 4
  %less = icmp slt i1 %true, %false
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i1 %less, ptr addrspace(1) %out1, align 4
  %sum = add i1 %true, %true
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i1 %sum, ptr addrspace(1) %out2, align 4
  %all = load <4 x i32>, ptr addrspace(1) %in, align 4
  %set = icmp ne <4 x i32> %all, zeroinitializer
  %mask = bitcast <4 x i1> %set to i4
  %word = zext i4 %mask to i32
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %word, ptr addrspace(1) %out3, align 4
  ret void
}
