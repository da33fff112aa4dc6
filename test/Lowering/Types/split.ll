; A value of a type that SPIR-V lacks becomes its parts, in signatures and in memory too.

; RUN: llvm-spirv-lower split %s | FileCheck %s

target datalayout = "e-i64:64"
target triple = "spir64"

; CHECK-LABEL: define spir_func { i64, i64 } @limbs({ i64, i64 } %a)
; CHECK-NEXT: [[LOW:%.*]] = extractvalue { i64, i64 } %a, 0
; CHECK-NEXT: [[HIGH:%.*]] = extractvalue { i64, i64 } %a, 1
; CHECK-NEXT: [[SUM:%.*]] = add i64 [[LOW]], 5
; CHECK-NEXT: icmp ult i64 [[SUM]], 5
define spir_func i128 @limbs(i128 %a) {
  %r = add i128 %a, 5
  ret i128 %r
}

; CHECK-LABEL: define spir_func i32 @narrow(ptr %p)
; CHECK-NEXT: load i16, ptr %p
; CHECK-NEXT: [[THIRD:%.*]] = getelementptr inbounds i8, ptr %p, i64 2
; CHECK-NEXT: load i8, ptr [[THIRD]]
define spir_func i24 @narrow(ptr %p) {
  %r = load i24, ptr %p
  ret i24 %r
}

; A bool keeps its type only in a variable whose bytes nothing can see.
; CHECK-LABEL: @bools(
; CHECK-NEXT: %plain = alloca i1
; CHECK-NEXT: %seen = alloca i8
; CHECK-NEXT: store i1 true, ptr %plain
; CHECK-NEXT: store i8 1, ptr %seen
define spir_func i8 @bools() {
  %plain = alloca i1
  %seen = alloca i1
  store i1 true, ptr %plain
  store i1 true, ptr %seen
  %byte = load i8, ptr %seen
  ret i8 %byte
}
