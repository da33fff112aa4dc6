; The command says what it drops, unless that is only a hint, as `nsw` is before SPIR-V 1.4.
; RUN: llvm-spirv %s --spirv-max-version=1.0 -o %t.spv 2>&1 | FileCheck %s --implicit-check-not=hint
; RUN: spirv-val %t.spv && %read() | grep "add i32"
; CHECK: warnings.ll: warning: {{.*}}assembly

target triple = "spir64"
module asm ".globl elsewhere"

define spir_func i32 @next(i32 %n) {
  %next = add nsw i32 %n, 1
  ret i32 %next
}
