; A large variable states the 16 bytes that LLVM gives it, if a use counts on them.

; RUN: llvm-spirv-lower alignments %s | FileCheck %s

target datalayout = "e-i64:64"
target triple = "spir64"

; CHECK: @counted = addrspace(1) global [64 x i8] zeroinitializer, align 16
; CHECK: @plain = addrspace(1) global [64 x i8] zeroinitializer{{$}}
@counted = addrspace(1) global [64 x i8] zeroinitializer
@plain = addrspace(1) global [64 x i8] zeroinitializer

define spir_func void @f() {
  %word = load i64, ptr addrspace(1) @counted, align 16
  %byte = load i8, ptr addrspace(1) @plain, align 1
  ret void
}
