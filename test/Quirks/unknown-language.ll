; A module of no known language that has atomics says that it is OpenCL C++.

; RUN: %write(%s) | FileCheck %s
; RUN: %write(%s --spirv-disable-quirk=unknown-language) | FileCheck %s --check-prefix=OFF
; CHECK: Source 4 100000
; OFF: Source 0 0

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %count) {
  atomicrmw add ptr addrspace(1) %count, i32 1 seq_cst
  ret void
}
