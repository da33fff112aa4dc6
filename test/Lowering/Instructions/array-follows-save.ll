; An OpSaveMemoryINTEL dominates every variable-length array.
; RUN: llvm-spirv-lower variable-length-arrays %s SPV_INTEL_variable_length_array | FileCheck %s

target triple = "spir64"

; CHECK-LABEL: @one_arm_saves(
; CHECK-NEXT: @llvm.stacksave
define spir_func void @one_arm_saves(i1 %saves, i64 %n) {
  br i1 %saves, label %save, label %allocate
save:
  %stack = call ptr @llvm.stacksave.p0()
  br label %allocate
allocate:
  %array = alloca i8, i64 %n
  ret void
}

; CHECK-LABEL: @saves(
; CHECK-NEXT: %stack =
; CHECK-NEXT: %array =
define spir_func void @saves(i64 %n) {
  %stack = call ptr @llvm.stacksave.p0()
  %array = alloca i8, i64 %n
  ret void
}

declare ptr @llvm.stacksave.p0()
