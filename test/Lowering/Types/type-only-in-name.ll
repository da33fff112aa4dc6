; A type that is only in a function's mangled name needs no extension. Where one is allowed, the name gives the pointee.

; RUN: %write(%s) | FileCheck %s --check-prefix=PLAIN --implicit-check-not=Extension
; PLAIN: Function
; RUN: %write(--spirv-ext=+SPV_KHR_bfloat16 %s) | FileCheck %s --check-prefix=ALLOWED
; ALLOWED: Extension "SPV_KHR_bfloat16"

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_func void @_Z4skipPPDv7_iPDF16b(ptr %vectors, ptr %numbers) {
  ret void
}
