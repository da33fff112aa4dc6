; The extension for vectors of halves brings the two that it depends on, so naming it alone gives no loop.
; RUN: %write(%s --spirv-ext=+SPV_NV_shader_atomic_fp16_vector) | FileCheck %s --implicit-check-not=AtomicCompareExchange

; CHECK: AtomicFAddEXT
; CHECK: AtomicFMaxEXT

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %p, ptr addrspace(1) %q, <2 x half> %x) {
  %sum = atomicrmw fadd ptr addrspace(1) %p, <2 x half> %x monotonic
  %max = atomicrmw fmax ptr addrspace(1) %q, <4 x half> splat (half 1.0) monotonic
  ret void
}
