; The condition of a select is spread over the lanes by a shuffle.

; RUN: %write(%s --spirv-max-version=1.0) | FileCheck %s
; RUN: %write(%s --spirv-max-version=1.0 --spirv-disable-quirk=composite-construct) | FileCheck %s --check-prefix=OFF
; CHECK-NOT: CompositeConstruct
; CHECK: VectorShuffle
; OFF: CompositeConstruct

target triple = "spir64"

define <2 x i32> @f(i1 %c, <2 x i32> %a, <2 x i32> %b) {
  %r = select i1 %c, <2 x i32> %a, <2 x i32> %b
  ret <2 x i32> %r
}
