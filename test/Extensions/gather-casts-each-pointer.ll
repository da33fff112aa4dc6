; The pointers in a vector point to bytes, and OpBitcast cannot take a vector of
; them.
; RUN: %write(%s --spirv-ext=+SPV_INTEL_masked_gather_scatter) | FileCheck %s
; RUN: %read() > /dev/null
; CHECK-COUNT-2: Bitcast
; CHECK-NEXT: CompositeConstruct
; CHECK-NEXT: MaskedGatherINTEL
target triple = "spir64-unknown-unknown"

define spir_func <2 x i32> @f(<2 x ptr addrspace(1)> %places, <2 x i1> %mask) {
  %found = call <2 x i32> @llvm.masked.gather.v2i32.v2p1(<2 x ptr addrspace(1)> %places, i32 4, <2 x i1> %mask, <2 x i32> zeroinitializer)
  ret <2 x i32> %found
}
