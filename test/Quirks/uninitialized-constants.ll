; A constant whose value is undefined gets zero for its initializer.

; RUN: %write(%s) | FileCheck %s
; RUN: %write(%s --spirv-disable-quirk=uninitialized-constants) | FileCheck %s --check-prefix=OFF
; CHECK: 5 Variable
; OFF: 4 Variable

target triple = "spir64"

@unset = addrspace(2) constant i32 undef
