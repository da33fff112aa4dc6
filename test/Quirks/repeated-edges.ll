; The cases of a switch that share a phi go to it through one more block.

; RUN: %write(%s) | FileCheck %s
; RUN: %write(%s --spirv-disable-quirk=repeated-edges) | FileCheck %s --check-prefix=OFF
; CHECK-COUNT-4: Label
; OFF-COUNT-3: Label
; OFF-NOT: Label

target triple = "spir64"

define i32 @f(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 1, label %join
                                i32 2, label %join ]
other:
  br label %join
join:
  %r = phi i32 [ 7, %entry ], [ 7, %entry ], [ 8, %other ]
  ret i32 %r
}
