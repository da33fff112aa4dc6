; A function that flushes its denormal inputs does so on a device that has them.
; canonicalize flushes by the same mode, and quiets a signalling NaN.

; RUN: %execute(%s) 0x80000001 0x7f800001 | FileCheck %s --match-full-lines
; CHECK: out: 1 80000000 0 80000001 80000000 7fc00001

target datalayout = "e-i64:64"
target triple = "spir64"

define internal spir_func float @scale(float %x) "denormal-fp-math-f32"="ieee,positive-zero" {
  %r = fmul float %x, 0x4630000000000000
  ret float %r
}

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %tiny = load float, ptr addrspace(1) %in, align 4
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %signalling = load float, ptr addrspace(1) %in1, align 4

  %is.zero = fcmp oeq float %tiny, 0.0
  %flag = zext i1 %is.zero to i32
  store i32 %flag, ptr addrspace(1) %out, align 4
  %signed = fmul float %tiny, 0x4630000000000000
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store float %signed, ptr addrspace(1) %out1, align 4
  %positive = call spir_func float @scale(float %tiny)
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store float %positive, ptr addrspace(1) %out2, align 4
  ; A move is no arithmetic.
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store float %tiny, ptr addrspace(1) %out3, align 4

  %flushed = call float @llvm.canonicalize(float %tiny)
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store float %flushed, ptr addrspace(1) %out4, align 4
  %quiet = call float @llvm.canonicalize(float %signalling)
  %out5 = getelementptr i32, ptr addrspace(1) %out, i64 5
  store float %quiet, ptr addrspace(1) %out5, align 4
  ret void
}
