; A variable of a type that SPIR-V lacks gets another with the same bytes, and an import stays one.

; RUN: llvm-spirv-lower variable-types %s | FileCheck %s

target datalayout = "e-i64:64"
target triple = "spir64"

; CHECK: @narrow = addrspace(1) global [2 x i32] [i32 1, i32 2], align 4
; CHECK: @imported = external addrspace(1) global [2 x i64], align 8
; CHECK: @flag = addrspace(1) global i1 true
@narrow = addrspace(1) global [2 x i24] [i24 1, i24 2]
@imported = external addrspace(1) global i128
@flag = addrspace(1) global i1 true
