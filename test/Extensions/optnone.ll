; RUN: %write(%s --spirv-ext=+SPV_INTEL_optnone) | FileCheck %s -DEXT=SPV_INTEL_optnone
; RUN: %write(%s --spirv-ext=+SPV_EXT_optnone) | FileCheck %s -DEXT=SPV_EXT_optnone
; RUN: %read() | FileCheck %s --check-prefix=BACK
; RUN: %write(%s) | FileCheck %s --check-prefix=DROPPED --implicit-check-not=OptNone --implicit-check-not=Extension

; CHECK: Capability OptNone
; CHECK-NOT: Capability OptNone
; CHECK: Extension "[[EXT]]"
; CHECK-NOT: Extension "
; CHECK-COUNT-2: Function [[#]] [[#]] 65538 [[#]]

; BACK: attributes #0 = { noinline nounwind optnone }

; DROPPED-COUNT-2: Function [[#]] [[#]] 2 [[#]]

target triple = "spir64"

define spir_func void @first() noinline optnone {
  ret void
}

define spir_func void @second() noinline optnone {
  ret void
}
