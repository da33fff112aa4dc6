; Two cases that lead to a phi go through one more block.

; RUN: llvm-spirv-lower repeated-edges %s | FileCheck %s

target datalayout = "e-i64:64"
target triple = "spir64"

; CHECK:      i32 1, label %[[BETWEEN:.*]]
; CHECK-NEXT: i32 2, label %[[BETWEEN]]
; CHECK-NOT:  [ 7, %entry ]
; CHECK:      [ 7, %[[BETWEEN]] ]
; CHECK-NOT:  [ 7,
define spir_func i32 @f(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 1, label %join
                                i32 2, label %join ]
other:
  br label %join
join:
  %r = phi i32 [ 0, %other ], [ 7, %entry ], [ 7, %entry ]
  ret i32 %r
}
