; Attributes and metadata travel only if both sides ask.
; RUN: %write(%s --spirv-preserve-auxdata) > %t.spt
; RUN: %read(--spirv-preserve-auxdata) | FileCheck %s
; RUN: %read() | FileCheck %s --check-prefix=PLAIN --implicit-check-not=colour

; CHECK: @f() #[[#ATTRIBUTES:]] !colours ![[#NODE:]]
; CHECK: #[[#ATTRIBUTES]] = { cold nounwind "colour"="red" }
; CHECK: ![[#NODE]] = !{!"green", i32 7}
; PLAIN: @f()

target triple = "spir64"

define spir_func void @f() cold "colour"="red" !colours !{!"green", i32 7} {
  ret void
}
