; LLVM holds an 8-bit float in an integer, and names its format in the conversion.
; RUN: %write(%s --spirv-ext=+SPV_EXT_float8) | FileCheck %s
; RUN: %read() | FileCheck %s --check-prefix=BACK

; CHECK: TypeFloat [[#E5M2:]] 8 4215
; CHECK: Bitcast [[#E5M2]] [[#NUMBER:]]
; CHECK: FConvert [[#]] [[#]] [[#NUMBER]]
; BACK: call spir_func half @_Z36__builtin_spirv_ConvertE5M2ToFP16EXTc(i8 %bits)

target triple = "spir64"

define spir_func half @f(i8 %bits) {
  %wide = call spir_func half @_Z36__builtin_spirv_ConvertE5M2ToFP16EXTc(i8 %bits)
  ret half %wide
}

declare spir_func half @_Z36__builtin_spirv_ConvertE5M2ToFP16EXTc(i8)
