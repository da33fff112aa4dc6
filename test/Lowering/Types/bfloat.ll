; What is left of a bfloat depends on the extensions that are allowed.

; RUN: %write(%s) | FileCheck %s --check-prefix=NONE --implicit-check-not=Extension
; RUN: %read() | FileCheck %s --check-prefix=BITS
; NONE: FAdd
; BITS-DAG: declare spir_func i16 @elsewhere(i16)
; BITS-DAG: define spir_func i1 @f(i16 %x, double %wide)

; RUN: %write(--spirv-ext=+SPV_KHR_bfloat16 %s) | FileCheck %s --check-prefix=TYPE
; RUN: %read() | FileCheck %s --check-prefix=THROUGH-FLOAT
; TYPE: Extension "SPV_KHR_bfloat16"
; The extension would round a double twice, so it gets a float that is rounded to odd.
; THROUGH-FLOAT: fptrunc double %wide to float
; THROUGH-FLOAT: or i32
; THROUGH-FLOAT: fptrunc float {{.*}} to bfloat
; THROUGH-FLOAT: fpext bfloat %x to float
; THROUGH-FLOAT: fadd float
; THROUGH-FLOAT: call spir_func bfloat @elsewhere(bfloat

; RUN: llvm-spirv --spirv-ext=+SPV_KHR_bfloat16,+SPV_INTEL_bfloat16_arithmetic %s -o %t.spv
; RUN: %read() | FileCheck %s --check-prefix=ARITHMETIC
; ARITHMETIC: fadd bfloat %x

target datalayout = "e-i64:64"
target triple = "spir64"

declare spir_func bfloat @elsewhere(bfloat)

define spir_func i1 @f(bfloat %x, double %wide) {
  %y = fptrunc double %wide to bfloat
  %sum = fadd bfloat %x, %y
  %result = call spir_func bfloat @elsewhere(bfloat %sum)
  %nan = call i1 @llvm.is.fpclass.bf16(bfloat %result, i32 3)
  ret i1 %nan
}
