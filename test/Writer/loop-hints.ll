; A hint that the version lacks is dropped.
; RUN: %write(%s) | FileCheck %s
; RUN: %read() | FileCheck %s --check-prefix=BACK
; RUN: %write(%s --spirv-max-version=1.3) | FileCheck %s --check-prefix=OLD

target triple = "spir64-unknown-unknown"

; CHECK: LoopMerge [[#]] [[#]] 256 4
; CHECK: LoopMerge [[#]] [[#]] 2
; OLD-NOT: LoopMerge [[#]] [[#]] 256
; OLD: LoopMerge [[#]] [[#]] 2
; BACK-DAG: !{!"llvm.loop.unroll.count", i32 4}
; BACK-DAG: !{!"llvm.loop.unroll.disable"}
define spir_func void @f(i1 %c) {
entry:
  br label %first
first:
  br i1 %c, label %first, label %between, !llvm.loop !0
between:
  br label %second
second:
  br i1 %c, label %second, label %end, !llvm.loop !1
end:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.count", i32 4}}
!1 = distinct !{!1, !{!"llvm.loop.unroll.disable"}}
