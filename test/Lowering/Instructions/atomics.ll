; An atomic is a builtin where SPIR-V has one, and otherwise a loop.

; RUN: llvm-spirv-lower atomics %s SPV_EXT_shader_atomic_float_min_max | FileCheck %s
; RUN: %write(%s --spirv-ext=+SPV_EXT_shader_atomic_float_min_max) > %t.spt

target datalayout = "e-i64:64"
target triple = "spir64"

; CHECK-LABEL: @add(
; CHECK-NEXT: __spirv_AtomicIAdd{{.*}}(ptr addrspace(1) %p, i32 1, i32 0, i32 %x)
define spir_func i32 @add(ptr addrspace(1) %p, i32 %x) {
  %old = atomicrmw add ptr addrspace(1) %p, i32 %x syncscope("device") monotonic
  ret i32 %old
}

; CHECK-LABEL: @nand(
; CHECK: __spirv_AtomicLoad
; CHECK: loop:
; CHECK: __spirv_AtomicCompareExchange
define spir_func i32 @nand(ptr addrspace(1) %p, i32 %x) {
  %old = atomicrmw nand ptr addrspace(1) %p, i32 %x monotonic
  ret i32 %old
}

; The instruction may keep either zero, so an operand that is one takes the loop.
; CHECK-LABEL: @least(
; CHECK: fcmp oeq float %x, 0.0
; CHECK: __spirv_AtomicFMinEXT
; CHECK: __spirv_AtomicCompareExchange
define spir_func float @least(ptr addrspace(1) %p, float %x) {
  %old = atomicrmw fmin ptr addrspace(1) %p, float %x monotonic
  ret float %old
}

; CHECK-LABEL: @at_least_one(
; CHECK-NEXT: __spirv_AtomicFMaxEXT
; CHECK-NEXT: ret float
define spir_func float @at_least_one(ptr addrspace(1) %p) {
  %old = atomicrmw fmax ptr addrspace(1) %p, float 1.0 monotonic
  ret float %old
}
