; A builtin gets its SPV-IR name. An intrinsic is expanded, unless it is one instruction.

; RUN: llvm-spirv-lower builtins %s | FileCheck %s

target datalayout = "e-i64:64"
target triple = "spir64"

; CHECK-LABEL: @id(
; CHECK-NEXT: call spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32 0)
define spir_func i64 @id() {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  ret i64 %id
}
declare spir_func i64 @_Z13get_global_idj(i32)

; CHECK-LABEL: @greater(
; CHECK-NEXT: [[GREATER:%.*]] = icmp sgt i32 %a, %b
; CHECK-NEXT: %r = select i1 [[GREATER]], i32 %a, i32 %b
define spir_func i32 @greater(i32 %a, i32 %b) {
  %r = call i32 @llvm.smax(i32 %a, i32 %b)
  ret i32 %r
}

; fmin is enough where two zeros cannot meet, or their order does not matter.
; CHECK-LABEL: @lesser(
; CHECK-NEXT: call nsz float @llvm.minnum.f32(float %a, float %b)
; CHECK-NEXT: call float @llvm.minnum.f32(float %any.zero, float 1.0
; CHECK-NEXT: call spir_func float @_Z16__spirv_ocl_fminff(float %bounded, float %b)
; CHECK:      fcmp oeq float %bounded, %b
define spir_func float @lesser(float %a, float %b) {
  %any.zero = call nsz float @llvm.minnum(float %a, float %b)
  %bounded = call float @llvm.minnum(float %any.zero, float 1.0)
  %r = call float @llvm.minnum(float %bounded, float %b)
  ret float %r
}

!opencl.ocl.version = !{!0}
!0 = !{i32 1, i32 2}
