; The extra arguments go in a buffer, each at its alignment.

; RUN: llvm-spirv-lower variadics %s | FileCheck %s
; CHECK: define internal void @log(i32 %level, ptr
; CHECK: [[BUFFER:%.*]] = alloca [16 x i8], align 8
; CHECK: [[SECOND:%.*]] = getelementptr inbounds i8, ptr [[BUFFER]], i64 8
; CHECK-NEXT: store double %b, ptr [[SECOND]]
; CHECK-NEXT: call void @log(i32 1, ptr [[BUFFER]])

target triple = "spir64"

define internal void @log(i32 %level, ...) {
  ret void
}
define void @f(i32 %a, double %b) {
  call void (i32, ...) @log(i32 1, i32 %a, double %b)
  ret void
}
