; A parameter that is never accessed does not say NoReadWrite. Nor does it say NoWrite, which Mesa reports as `const`.

; RUN: %write(%s) | FileCheck %s
; RUN: %write(%s --spirv-disable-quirk=no-read-write) | FileCheck %s --check-prefix=OFF
; CHECK-NOT: FuncParamAttr
; OFF: FuncParamAttr 7

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) readnone %unused) {
  ret void
}
