; A counter gives zero, unless the user says that the driver has its intrinsic.
; RUN: %write(%s --spirv-allow-unknown-intrinsics=llvm.readsteady) > %t.spt
; RUN: %read() | FileCheck %s

target triple = "spir64"

; CHECK: %time = call i64 @llvm.readsteadycounter()
; CHECK-NEXT: sub i64 %time, 0
define spir_func i64 @f() {
  %time = call i64 @llvm.readsteadycounter()
  %cycles = call i64 @llvm.readcyclecounter()
  %both = sub i64 %time, %cycles
  ret i64 %both
}
