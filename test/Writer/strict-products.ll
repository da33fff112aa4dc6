; A product and a sum may be fused only if both allow it, however they are written and wherever they meet.
; RUN: %write(%s) | FileCheck %s --implicit-check-not=ExecutionMode

target triple = "spir64"

; CHECK: EntryPoint 6 [[#MIXED:]] "mixed"
; CHECK: EntryPoint 6 [[#APART:]] "apart"
; CHECK: EntryPoint 6 [[#BUILTIN:]] "builtin"
; CHECK: EntryPoint 6 [[#CONSTRAINED:]] "constrained"
; CHECK: EntryPoint 6 [[#]] "no_sum"
; CHECK: ExecutionMode [[#MIXED]] 31
; CHECK: ExecutionMode [[#APART]] 31
; CHECK: ExecutionMode [[#BUILTIN]] 31
; CHECK: ExecutionMode [[#CONSTRAINED]] 31
define spir_kernel void @mixed(double %x) {
  %product = fmul double %x, %x
  %difference = fsub contract double %x, %product
  ret void
}

define spir_kernel void @apart(double %x) {
  %product = call spir_func double @square(double %x)
  %sum = fadd contract double %product, %x
  ret void
}

define spir_kernel void @builtin(double %x) {
  %sum = call spir_func double @__spirv_FAdd(double %x, double %x)
  ret void
}

define spir_kernel void @constrained(double %x) strictfp {
  %sum = call double @llvm.experimental.constrained.fsub.f64(double %x, double 1.0, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  ret void
}

define spir_kernel void @no_sum(double %x) {
  %product = call spir_func double @square(double %x)
  ret void
}

define spir_func double @square(double %x) {
  %product = fmul double %x, %x
  ret double %product
}

declare spir_func double @__spirv_FAdd(double, double)
