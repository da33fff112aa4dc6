; An invoke is a call, and what only its landing pad used goes with that.

; RUN: llvm-spirv-lower unwinding %s | FileCheck %s
; CHECK-NOT: {{@personality|@clean_up}}
; CHECK: define void @f() {
; CHECK-NEXT: call void @work()
; CHECK-NOT: landingpad

target triple = "spir64"

declare i32 @personality(...)
declare void @work()
declare void @clean_up()

define void @f() personality ptr @personality {
  invoke void @work() to label %done unwind label %pad
pad:
  %error = landingpad { ptr, i32 } cleanup
  call void @clean_up()
  resume { ptr, i32 } %error
done:
  ret void
}
