; A remainder of floats has the sign of its dividend, and is NaN for a divisor of zero. It uses fmod, which drivers have.

; RUN: %execute(%s) 0xc0f00000 | FileCheck %s --match-full-lines
; CHECK: out: bfc00000 bf000000 80000000 c0f00000 1
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV --implicit-check-not=OpFRem
; SPIRV: fmod

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load float, ptr addrspace(1) %in
  %one = insertelement <5 x float> poison, float %x, i32 0
  %all = shufflevector <5 x float> %one, <5 x float> poison, <5 x i32> zeroinitializer
  %rest = frem <5 x float> %all, <float 2.0, float -3.5, float 2.5, float 8.0, float 0.0>
  %four = shufflevector <5 x float> %rest, <5 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  store <4 x float> %four, ptr addrspace(1) %out
  %last = extractelement <5 x float> %rest, i32 4
  %nan = fcmp uno float %last, %last
  %word = zext i1 %nan to i32
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i32 %word, ptr addrspace(1) %out4
  ret void
}
