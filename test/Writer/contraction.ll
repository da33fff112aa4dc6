; A kernel may not fuse operations if anything that it calls may not.
; RUN: %write(%s) | FileCheck %s --check-prefixes=CHECK,ON --implicit-check-not=ExecutionMode
; RUN: %write(%s --spirv-fp-contract=off) | FileCheck %s --check-prefixes=CHECK,ON,OFF
; RUN: %write(%s --spirv-fp-contract=fast) | FileCheck %s --implicit-check-not=ExecutionMode

target triple = "spir64-unknown-unknown"

; CHECK: EntryPoint 6 [[#STRICT:]] "strict"
; CHECK: EntryPoint 6 [[#LOOSE:]] "loose"
; ON: ExecutionMode [[#STRICT]] 31
; OFF: ExecutionMode [[#LOOSE]] 31
define spir_kernel void @strict(float %x) {
  call spir_func void @callee(float %x)
  ret void
}

define spir_kernel void @loose(float %x) {
  %product = fmul contract float %x, %x
  %sum = fadd contract float %product, %x
  ret void
}

define spir_func void @callee(float %x) {
  %product = fmul float %x, %x
  %sum = fadd float %product, %x
  ret void
}
