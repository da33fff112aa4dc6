; A block follows its dominator, and a phi has one entry for each predecessor.
; RUN: %write(%s) | FileCheck %s
; RUN: %read() | FileCheck %s --check-prefix=BACK

target triple = "spir64-unknown-unknown"

; CHECK-DAG: Name [[#ENTRY:]] "entry"
; CHECK-DAG: Name [[#EARLY:]] "early"
; CHECK-DAG: Name [[#LATE:]] "late"
; CHECK-DAG: Name [[#END:]] "end"
; CHECK: Switch [[#]] [[#EARLY]] 1 0 [[#]] 0 1 [[#BETWEEN:]]
; CHECK: Label [[#EARLY]]
; CHECK: Label [[#LATE]]
; CHECK: Phi [[#]] [[#]] [[#]] [[#LATE]] [[#]] [[#BETWEEN]] {{$}}
; BACK: phi i64 [ %twice, %late ], [ 0, %{{[0-9]+}} ]
define spir_func i64 @f(i64 %n) {
entry:
  switch i64 %n, label %early [ i64 1, label %end
                                i64 4294967296, label %end ]
late:
  %twice = add i64 %next, %next
  br label %end
early:
  %next = add i64 %n, 1
  br label %late
end:
  %result = phi i64 [ 0, %entry ], [ 0, %entry ], [ %twice, %late ]
  ret i64 %result
}
