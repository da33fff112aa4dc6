; SPIR-V has no freeze, so what is frozen is made to give no poison.

; RUN: llvm-spirv-lower freezes %s | FileCheck %s --implicit-check-not="= freeze"
; RUN: %write(%s) > %t.spt

target datalayout = "e-i64:64"
target triple = "spir64"

; CHECK-LABEL: @arithmetic(
; CHECK-NEXT: %sum = add i32 %a, 1
; CHECK-NEXT: [[BY:%.*]] = and i32 %by, 31
; CHECK-NEXT: %shifted = shl i32 %sum, [[BY]]
; CHECK-NEXT: select i1 %c, i32 %shifted, i32 0
define spir_func i32 @arithmetic(i32 noundef %a, i32 noundef %by, i1 noundef %c) {
  %sum = add nsw i32 %a, 1
  %shifted = shl i32 %sum, %by
  %either = select i1 %c, i32 %shifted, i32 poison
  %frozen = freeze i32 %either
  ret i32 %frozen
}

; CHECK-LABEL: @constant(
; CHECK-NEXT: ret { i32, [1 x i8] } { i32 1, [1 x i8] zeroinitializer }
define spir_func {i32, [1 x i8]} @constant() {
  %frozen = freeze {i32, [1 x i8]} {i32 1, [1 x i8] poison}
  ret {i32, [1 x i8]} %frozen
}

; The kernel may have stored poison in a buffer that it can write.
; CHECK-LABEL: @buffers(
; CHECK-NEXT: load i32, ptr addrspace(1) %read
; CHECK-NEXT: load i32, ptr addrspace(1) %written{{.*}} !noundef
; CHECK-NEXT: load volatile i32, ptr addrspace(1) %written
define spir_kernel void @buffers(ptr addrspace(1) readonly %read, ptr addrspace(1) %written) {
  %a = load i32, ptr addrspace(1) %read
  %b = load i32, ptr addrspace(1) %written, !noundef !{}
  %c = load i32, ptr addrspace(1) %written
  %ab = xor i32 %a, %b
  %abc = xor i32 %ab, %c
  %frozen = freeze i32 %abc
  store i32 %frozen, ptr addrspace(1) %written
  ret void
}

; CHECK-LABEL: @variable(
; CHECK:      store volatile i32 %raw, ptr [[SLOT:%.*]],
; CHECK-NEXT: [[HIDDEN:%.*]] = load volatile i32, ptr [[SLOT]]
; CHECK-NEXT: ret i32 [[HIDDEN]]
define spir_func i32 @variable() {
  %unset = alloca i32
  %raw = load i32, ptr %unset
  %frozen = freeze i32 %raw
  ret i32 %frozen
}

; Another module's code may be inlined with this.
; CHECK-LABEL: @other_modules(
; CHECK-DAG: store volatile i32 %passed,
; CHECK-DAG: store volatile i32 %returned,
define spir_func i32 @other_modules(i32 %passed) {
  %returned = call spir_func i32 @import()
  %both = xor i32 %passed, %returned
  %frozen = freeze i32 %both
  ret i32 %frozen
}
declare spir_func i32 @import() memory(none)

; CHECK-LABEL: @bools(
; CHECK: load volatile <2 x i8>
define spir_func {i32, <2 x i1>} @bools({i32, <2 x i1>} %passed) {
  %frozen = freeze {i32, <2 x i1>} %passed
  ret {i32, <2 x i1>} %frozen
}

; CHECK-LABEL: @callee(
; CHECK-NEXT: add i32 %x, 1
; CHECK-LABEL: @caller(
; CHECK-NEXT: mul i32 %x, 3
define internal spir_func i32 @callee(i32 %x) {
  %next = add nsw i32 %x, 1
  ret i32 %next
}
define spir_func i32 @caller(i32 noundef %x) {
  %triple = mul nsw i32 %x, 3
  %next = call spir_func i32 @callee(i32 %triple)
  %frozen = freeze i32 %next
  ret i32 %frozen
}
