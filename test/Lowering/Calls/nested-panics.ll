; A failure while a failure is reported is a trap.

; RUN: llvm-spirv-lower nested-panics %s | FileCheck %s
; CHECK: define internal void @panic()
; CHECK-NEXT: call void @format.1()
; CHECK: define void @format()
; CHECK-NEXT: call void @panic()
; CHECK: define internal void @format.1()
; CHECK-NEXT: call void @llvm.trap()

target triple = "spir64"

define internal void @panic() cold noreturn {
  call void @format()
  unreachable
}
define void @format() {
  call void @panic()
  ret void
}
