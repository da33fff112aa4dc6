; A block that nothing reaches is written if it computes nothing and passes on
; nothing that is computed. The others may use what is never defined.
; RUN: %write(%s) > %t.spt
; RUN: %read() | FileCheck %s --implicit-check-not=circular --implicit-check-not=passes

target triple = "spir64"

; CHECK: phi i32 [ %n, %entry ], [ 5, %bare ]{{$}}
; CHECK: bare:
; CHECK-NEXT: br label %end
; CHECK: stop:
; CHECK-NEXT: unreachable
define spir_func i32 @f(i32 %n) {
entry:
  br label %end
bare:
  br label %end
circular:
  %self = add i32 %self, 1
  br label %passes
passes:
  br label %end
stop:
  unreachable
end:
  %any = phi i32 [ %n, %entry ], [ 5, %bare ], [ %self, %passes ]
  ret i32 %any
}
