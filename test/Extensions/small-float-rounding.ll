; A conversion's rounding goes on the conversion, not on the cast to an integer after it, and needs no other extension.
; RUN: %write(%s --spirv-ext=+SPV_EXT_float8) | FileCheck %s

target triple = "spir64"

; CHECK: Decorate [[#NARROW:]] FPRoundingMode 1
; CHECK: FConvert [[#]] [[#NARROW]]
define spir_func i8 @f(half %x) {
  %bits = call spir_func i8 @_Z36__builtin_spirv_ConvertFP16ToE5M2EXTDh(half %x), !spirv.Decorations !{!{i32 39, i32 1}}
  ret i8 %bits
}

declare spir_func i8 @_Z36__builtin_spirv_ConvertFP16ToE5M2EXTDh(half)
