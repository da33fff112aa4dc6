; If a module has OpFreezeKHR, every kernel has the mode ArithmeticPoisonKHR, even one that does not reach it.
; RUN: llvm-spirv %s --spirv-ext=+SPV_KHR_poison_freeze -o - | spirv-dis - | FileCheck %s

target triple = "spir64"

; CHECK-COUNT-2: OpExecutionMode %{{[^ ]+}} ArithmeticPoisonKHR
; CHECK: OpFreezeKHR
define spir_kernel void @idle() {
  ret void
}

define spir_kernel void @freezes(float %x) {
  %y = freeze float %x
  ret void
}
