; An address in an initializer keeps its offset, whatever type it steps through.

; RUN: %write(%s) > %t.spt
; RUN: %read() | FileCheck %s
; CHECK: @tail = {{.*}} getelementptr {{.*}}(i8, ptr addrspace(1) @header, i64 12)
; CHECK: @third = {{.*}} getelementptr {{.*}}(i8, ptr addrspace(1) @narrow, i64 8)

target datalayout = "e-i64:64"
target triple = "spir64"

@header = addrspace(1) global [8 x i32] zeroinitializer
@narrow = addrspace(1) global [4 x i24] zeroinitializer
@tail = addrspace(1) global ptr addrspace(1) getelementptr ({ i32, [0 x i32], i64, i32 }, ptr addrspace(1) @header, i64 0, i32 1, i64 2)
@third = addrspace(1) global ptr addrspace(1) getelementptr ([4 x i24], ptr addrspace(1) @narrow, i64 0, i64 2)
