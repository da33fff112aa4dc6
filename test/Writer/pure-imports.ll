; A call to an import that does nothing but give a value can still be deleted after a round trip, and no other can.
; RUN: %write(%s) > /dev/null
; RUN: %read() | opt -passes=dce -S | FileCheck %s --implicit-check-not=call

target triple = "spir64"

declare spir_func i32 @pure(i32) nounwind willreturn memory(none)
declare spir_func i32 @endless(i32) nounwind memory(none)
declare spir_func i32 @together(i32) convergent nounwind willreturn memory(none)
declare spir_func i32 @writes(i32) nounwind willreturn

; CHECK: call {{.*}}@endless
; CHECK: call {{.*}}@together
; CHECK: call {{.*}}@writes
define spir_kernel void @k(i32 %n) {
  call spir_func i32 @pure(i32 %n)
  call spir_func i32 @endless(i32 %n)
  call spir_func i32 @together(i32 %n)
  call spir_func i32 @writes(i32 %n)
  ret void
}
