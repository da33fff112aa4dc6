; A parameter that is never accessed does not say NoReadWrite.

; RUN: %write(%s) | FileCheck %s
; RUN: %write(%s --spirv-disable-quirk=no-read-write) | FileCheck %s --check-prefix=OFF
; CHECK-NOT: FuncParamAttr 7
; OFF: FuncParamAttr 7

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) readnone %unused) {
  ret void
}
