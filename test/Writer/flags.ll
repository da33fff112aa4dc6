; Fast-math and wrapping flags are hints: kept where the version has them.
; RUN: %write(%s) > %t.spt
; RUN: %read() | FileCheck %s
; RUN: %write(%s --spirv-max-version=1.3) > %t.spt
; RUN: %read() | FileCheck %s --check-prefix=OLD

target triple = "spir64-unknown-unknown"

define spir_func void @f(float %x, i32 %n) {
; CHECK: fmul nnan ninf float
; OLD: fmul nnan ninf float
  %product = fmul nnan ninf float %x, %x
; CHECK: fdiv fast float
  %quotient = fdiv fast float %x, %x
; CHECK: fcmp nnan olt float
; OLD: fcmp olt float
  %less = fcmp nnan olt float %x, %x
; CHECK: add nuw nsw i32
; OLD: add i32
  %sum = add nuw nsw i32 %n, %n
  ret void
}
