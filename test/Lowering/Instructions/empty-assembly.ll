; Empty assembly needs no extension, and still hides what it hid from LLVM.

; RUN: llvm-spirv-lower empty-assembly %s | FileCheck %s --implicit-check-not=" asm "
; RUN: %write(%s) > %t.spt
; RUN: %read() | opt -O2 -S | FileCheck %s --check-prefix=OPTIMISED

target datalayout = "e-i64:64"
target triple = "spir64"

; CHECK-LABEL: @tied(
; CHECK:      store volatile i32 7, ptr [[SLOT:%.*]],
; CHECK-NEXT: [[HIDDEN:%.*]] = load volatile i32, ptr [[SLOT]]
; CHECK-NEXT: ret i32 [[HIDDEN]]
; OPTIMISED-LABEL: @tied(
; OPTIMISED: ret i32 %
define spir_func i32 @tied() {
  %r = call i32 asm "", "=r,0"(i32 7)
  ret i32 %r
}

; CHECK-LABEL: @clobbered(
; CHECK: store volatile ptr %p,
; CHECK: fence syncscope("workgroup") acq_rel
; OPTIMISED-LABEL: @clobbered(
; OPTIMISED: ret i32 %
define spir_func i32 @clobbered() {
  %p = alloca i32
  store i32 7, ptr %p
  call void asm sideeffect "", "r,~{memory}"(ptr %p)
  %r = load i32, ptr %p
  ret i32 %r
}

; CHECK-LABEL: @only_read(
; CHECK-NEXT: ret void
define spir_func void @only_read(i32 %x) {
  call void asm sideeffect "", "r"(i32 %x)
  ret void
}
