; Scopes are a hint, and keep their identity.
; RUN: %write(%s) | FileCheck %s --check-prefix=DROPPED --implicit-check-not=Alias
; RUN: %write(%s --spirv-ext=+SPV_INTEL_memory_access_aliasing) > %t.spt
; RUN: %read() | FileCheck %s

; DROPPED: Load
; CHECK: load i32, {{.*}} !alias.scope ![[#LIST:]]
; CHECK: store i32 {{.*}} !noalias ![[#LIST]]

target triple = "spir64"

define spir_func void @f(ptr %from, ptr %to) {
  %v = load i32, ptr %from, !alias.scope !0
  store i32 %v, ptr %to, !noalias !0
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
