; A constant in address space 0 holds the address of another.

; RUN: %execute(%s) 1 0x64 | FileCheck %s --match-full-lines
; CHECK: out: 14 7

target datalayout = "e-i64:64"
target triple = "spir64"

@ten = private constant i32 10
@twenty = private constant i32 20
@rows = private constant [2 x ptr] [ptr @ten, ptr @twenty]
@large = private constant { [100 x i32], i32 } { [100 x i32] zeroinitializer, i32 7 }

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %i = load i32, ptr addrspace(1) %in, align 4
  %row.p = getelementptr ptr, ptr @rows, i32 %i
  %row = load ptr, ptr %row.p
  %small = load i32, ptr %row
  store i32 %small, ptr addrspace(1) %out, align 4
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %j = load i32, ptr addrspace(1) %in1, align 4
  %large.p = getelementptr i32, ptr @large, i32 %j
  %large = load i32, ptr %large.p
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %large, ptr addrspace(1) %out1, align 4
  ret void
}
