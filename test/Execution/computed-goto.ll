; An interpreter that jumps through a table of labels: 0 doubles, 1 adds three and 2 stops.

; RUN: %execute(%s) 1 0 1 0 0 2 | FileCheck %s --match-full-lines
; CHECK: out: 2c

target datalayout = "e-i64:64"
target triple = "spir64"

@labels = internal addrspace(2) constant [3 x ptr] [
  ptr blockaddress(@k, %double), ptr blockaddress(@k, %add), ptr blockaddress(@k, %stop)]

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  br label %fetch
fetch:
  %at = phi ptr addrspace(1) [%in, %entry], [%next, %double], [%next, %add]
  %x = phi i32 [1, %entry], [%doubled, %double], [%added, %add]
  %code = load i32, ptr addrspace(1) %at
  %next = getelementptr i32, ptr addrspace(1) %at, i64 1
  %row = getelementptr ptr, ptr addrspace(2) @labels, i32 %code
  %label = load ptr, ptr addrspace(2) %row
  indirectbr ptr %label, [label %double, label %stop, label %add, label %stop]
double:
  %doubled = shl i32 %x, 1
  br label %fetch
add:
  %added = add i32 %x, 3
  br label %fetch
stop:
  %result = phi i32 [%x, %fetch], [%x, %fetch]
  store i32 %result, ptr addrspace(1) %out
  ret void
}
