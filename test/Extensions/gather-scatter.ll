; With the extension, a gather and a scatter are one instruction each. Without it, each lane is tested and accessed.
; spirv-val refuses a bitcast of a vector of pointers, which the extension allows.
; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_masked_gather_scatter -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s
; RUN: %read() | FileCheck %s --check-prefix=BACK
; RUN: %write(%s) | FileCheck %s --check-prefix=LANES --implicit-check-not=INTEL

; CHECK: MaskedGatherINTEL [[#]] [[#]] [[#]] 4
; CHECK: MaskedScatterINTEL [[#]] [[#]] 4

; BACK: call <2 x float> @llvm.masked.gather.v2f32.v2p1(
; BACK: call void @llvm.masked.scatter.v2f32.v2p1(

; LANES-COUNT-2: Load
; LANES-COUNT-2: Store

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %data, <2 x i64> %indices) {
  %wanted = icmp sge <2 x i64> %indices, zeroinitializer
  %places = getelementptr float, ptr addrspace(1) %data, <2 x i64> %indices
  %old = call <2 x float> @llvm.masked.gather.v2f32.v2p1(<2 x ptr addrspace(1)> %places, i32 4, <2 x i1> %wanted, <2 x float> zeroinitializer)
  %new = fneg <2 x float> %old
  call void @llvm.masked.scatter.v2f32.v2p1(<2 x float> %new, <2 x ptr addrspace(1)> %places, i32 4, <2 x i1> %wanted)
  ret void
}

declare <2 x float> @llvm.masked.gather.v2f32.v2p1(<2 x ptr addrspace(1)>, i32, <2 x i1>, <2 x float>)
declare void @llvm.masked.scatter.v2f32.v2p1(<2 x float>, <2 x ptr addrspace(1)>, i32, <2 x i1>)
