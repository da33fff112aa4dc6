; Each function has a name.

; RUN: %write(%s) | FileCheck %s
; RUN: %write(%s --spirv-disable-quirk=unnamed-functions) | FileCheck %s --check-prefix=OFF
; CHECK: Name [[#]] "unnamed"
; OFF-NOT: "unnamed"

target triple = "spir64"

define internal void @0() {
  ret void
}

define spir_kernel void @k() {
  call void @0()
  ret void
}
