; minnum and maxnum put -0 below +0 in either order, and so do their vector,
; reduction, predicated and atomic forms.

; RUN: %execute(%s) 0 0x80000000 0x80000000 0 | FileCheck %s --match-full-lines
; CHECK: out: 80000000 80000000 0 0 80000000 0 80000000 80000000 80000000 0 1

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %in2 = getelementptr i32, ptr addrspace(1) %in, i64 2
  %a = load <2 x float>, ptr addrspace(1) %in, align 4
  %b = load <2 x float>, ptr addrspace(1) %in2, align 4
  %plus = extractelement <2 x float> %a, i32 0
  %minus = extractelement <2 x float> %a, i32 1

  %least = call <2 x float> @llvm.minnum(<2 x float> %a, <2 x float> %b)
  store <2 x float> %least, ptr addrspace(1) %out, align 4
  %most = call <2 x float> @llvm.maxnum(<2 x float> %a, <2 x float> %b)
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store <2 x float> %most, ptr addrspace(1) %out2, align 4

  %least.lane = call float @llvm.vector.reduce.fmin(<2 x float> %a)
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store float %least.lane, ptr addrspace(1) %out4, align 4
  %most.lane = call float @llvm.vector.reduce.fmax(<2 x float> %b)
  %out5 = getelementptr i32, ptr addrspace(1) %out, i64 5
  store float %most.lane, ptr addrspace(1) %out5, align 4

  %active = call <2 x float> @llvm.vp.minnum(<2 x float> %a, <2 x float> %b, <2 x i1> <i1 true, i1 true>, i32 2)
  %out6 = getelementptr i32, ptr addrspace(1) %out, i64 6
  store <2 x float> %active, ptr addrspace(1) %out6, align 4

  %out8 = getelementptr i32, ptr addrspace(1) %out, i64 8
  store float %plus, ptr addrspace(1) %out8, align 4
  atomicrmw fmin ptr addrspace(1) %out8, float %minus syncscope("device") monotonic
  %out9 = getelementptr i32, ptr addrspace(1) %out, i64 9
  store float %minus, ptr addrspace(1) %out9, align 4
  atomicrmw fmax ptr addrspace(1) %out9, float %plus syncscope("device") monotonic
  %out10 = getelementptr i32, ptr addrspace(1) %out, i64 10
  store i32 1, ptr addrspace(1) %out10, align 4
  ret void
}
