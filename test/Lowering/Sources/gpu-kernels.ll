; NVIDIA's and AMD's kernels are kernels, also to --entry-point.

; RUN: llvm-spirv-lower gpu-kernels %s | FileCheck %s
; CHECK: define spir_kernel void @from_cuda(
; CHECK: define spir_kernel void @from_hip(
; CHECK: define spir_kernel void @annotated(
; CHECK: define void @bounded(

; RUN: %write(%s --entry-point=annotated --entry-point=from_hip) > /dev/null
; RUN: llvm-spirv --list-kernels %t.spv | FileCheck %s --check-prefix=CHOSEN --implicit-check-not=from_cuda
; CHOSEN: from_hip(global i32* out)
; CHOSEN: annotated()

target triple = "spirv64"

define ptx_kernel void @from_cuda() {
  ret void
}
define amdgpu_kernel void @from_hip(ptr addrspace(4) %out) {
  store i32 1, ptr addrspace(4) %out
  ret void
}
define void @annotated() {
  ret void
}
define void @bounded() {
  ret void
}

!nvvm.annotations = !{!0, !1}
!0 = !{ptr @annotated, !"maxntidx", i32 64, !"kernel", i32 1}
!1 = !{ptr @bounded, !"maxntidx", i32 1}
