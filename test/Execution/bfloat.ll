; With no extension a bfloat is 16 bits: in variables, vectors, signatures and atomics. A change of sign keeps a
; signalling NaN, and a rounding mode is obeyed.

; RUN: %execute(%s) 0x7f813fc0 0x3f808001 | FileCheck %s --match-full-lines
; CHECK: out: ff81 7f81 bfc0 1 40904040 4060 3f81 3f80 3f9d 4090

target datalayout = "e-i64:64"
target triple = "spir64"

%pair = type { i8, bfloat }
@table = internal addrspace(2) constant [2 x %pair] [%pair { i8 1, bfloat 1.0 }, %pair { i8 2, bfloat 3.0 }]

define internal spir_func <2 x bfloat> @scale(<2 x bfloat> %v, bfloat %by) noinline {
  %one = insertelement <2 x bfloat> poison, bfloat %by, i32 0
  %both = shufflevector <2 x bfloat> %one, <2 x bfloat> poison, <2 x i32> zeroinitializer
  %product = fmul <2 x bfloat> %v, %both
  ret <2 x bfloat> %product
}

define internal spir_func void @put(ptr addrspace(1) %out, i64 %at, bfloat %x) {
  %place = getelementptr i32, ptr addrspace(1) %out, i64 %at
  store bfloat %x, ptr addrspace(1) %place
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %given = load <2 x bfloat>, ptr addrspace(1) %in
  %x = extractelement <2 x bfloat> %given, i32 0
  %nan = extractelement <2 x bfloat> %given, i32 1
  %negated = fneg bfloat %nan
  call spir_func void @put(ptr addrspace(1) %out, i64 0, bfloat %negated)
  %absolute = call bfloat @llvm.fabs.bf16(bfloat %negated)
  call spir_func void @put(ptr addrspace(1) %out, i64 1, bfloat %absolute)
  %signed = call bfloat @llvm.copysign.bf16(bfloat %x, bfloat %negated)
  call spir_func void @put(ptr addrspace(1) %out, i64 2, bfloat %signed)
  %signals = call i1 @llvm.is.fpclass.bf16(bfloat %nan, i32 1)
  %index = zext i1 %signals to i32
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %index, ptr addrspace(1) %out3

  %scaled = call spir_func <2 x bfloat> @scale(<2 x bfloat> <bfloat 2.0, bfloat 3.0>, bfloat %x)
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store <2 x bfloat> %scaled, ptr addrspace(1) %out4

  call spir_func void @put(ptr addrspace(1) %out, i64 5, bfloat 2.0)
  %out5 = getelementptr i32, ptr addrspace(1) %out, i64 5
  %old = atomicrmw fadd ptr addrspace(1) %out5, bfloat %x monotonic

  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %float = load float, ptr addrspace(1) %in1
  %up = call bfloat @llvm.fptrunc.round.bf16.f32(float %float, metadata !"round.upward")
  call spir_func void @put(ptr addrspace(1) %out, i64 6, bfloat %up)
  %down = call bfloat @llvm.fptrunc.round.bf16.f32(float %float, metadata !"round.towardzero")
  call spir_func void @put(ptr addrspace(1) %out, i64 7, bfloat %down)
  %root = call bfloat @llvm.sqrt.bf16(bfloat %x)
  call spir_func void @put(ptr addrspace(1) %out, i64 8, bfloat %root)

  %entry = getelementptr %pair, ptr addrspace(2) @table, i32 %index, i32 1
  %three = load bfloat, ptr addrspace(2) %entry
  %sum = fadd bfloat %three, %x
  call spir_func void @put(ptr addrspace(1) %out, i64 9, bfloat %sum)
  ret void
}
