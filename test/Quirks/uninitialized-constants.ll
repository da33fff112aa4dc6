; A constant whose value is undefined gets zero for its initializer.

; RUN: %write(%s) | FileCheck %s
; RUN: %write(%s --spirv-disable-quirk=uninitialized-constants) | FileCheck %s --check-prefix=OFF
; CHECK: 5 Variable
; OFF: 4 Variable

; So does a struct, since Mesa takes a composite of OpUndef for no initializer.
; RUN: sed 's/i32 undef/{ i8 } undef/' %s | llvm-spirv -spirv-text -o - | FileCheck %s --check-prefix=STRUCT
; STRUCT-NOT: Undef
; STRUCT: ConstantNull

target triple = "spir64"

@unset = addrspace(2) constant i32 undef
