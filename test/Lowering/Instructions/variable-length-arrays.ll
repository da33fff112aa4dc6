; An array of run-time size follows a save of the stack.

; RUN: llvm-spirv-lower variable-length-arrays %s SPV_INTEL_variable_length_array | FileCheck %s
; CHECK: call ptr @llvm.stacksave
; CHECK-NEXT: %array = alloca i32, i64 %n

target triple = "spir64"

define void @f(i64 %n) {
  %array = alloca i32, i64 %n
  ret void
}
