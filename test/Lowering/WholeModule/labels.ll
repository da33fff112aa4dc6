; A computed goto becomes a switch over the numbers of its labels.

; RUN: llvm-spirv-lower labels %s | FileCheck %s
; CHECK: select i1 %c, ptr inttoptr (i64 1 to ptr), ptr inttoptr (i64 2 to ptr)
; CHECK: switch i32 {{.*}}, label %a [
; CHECK-NEXT: i32 2, label %b

target triple = "spir64"

define i32 @f(i1 %c) {
  %to = select i1 %c, ptr blockaddress(@f, %a), ptr blockaddress(@f, %b)
  indirectbr ptr %to, [label %a, label %b]
a:
  ret i32 1
b:
  ret i32 2
}
