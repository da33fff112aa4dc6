; A constant expression is computed once, in the entry block, and a cast of null is null.

; RUN: llvm-spirv-lower constant-expressions %s | FileCheck %s

target datalayout = "e-i64:64"
target triple = "spir64"

@g = addrspace(1) global [2 x i32] zeroinitializer

; CHECK:      [[SECOND:%.*]] = getelementptr i8, ptr addrspace(1) @g, i64 4
; CHECK-NEXT: br label %later
; CHECK:      store i32 1, ptr addrspace(1) [[SECOND]]
; CHECK-NEXT: store i32 2, ptr addrspace(1) [[SECOND]]
; CHECK-NEXT: ret ptr addrspace(1) null
define spir_func ptr addrspace(1) @f() {
  br label %later
later:
  store i32 1, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @g, i64 4)
  store i32 2, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @g, i64 4)
  ret ptr addrspace(1) addrspacecast (ptr addrspace(4) null to ptr addrspace(1))
}
