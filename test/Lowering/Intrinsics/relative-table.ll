; A table of 32-bit distances becomes one of addresses, since a driver may put variables far apart.

; RUN: llvm-spirv-lower early-intrinsics %s | FileCheck %s --implicit-check-not=ptrtoint --implicit-check-not=llvm.load
; CHECK: @table.absolute = private constant [2 x ptr] [ptr @one, ptr @two]
; CHECK: [[INDEX:%.*]] = ashr i32 %offset, 2
; CHECK: getelementptr inbounds ptr, ptr @table.absolute, i32 [[INDEX]]

target datalayout = "e-i64:64"
target triple = "spir64"

@one = private constant [4 x i8] c"one\00"
@two = private constant [4 x i8] c"two\00"
@table = private constant [2 x i32] [
  i32 trunc (i64 sub (i64 ptrtoint (ptr @one to i64), i64 ptrtoint (ptr @table to i64)) to i32),
  i32 trunc (i64 sub (i64 ptrtoint (ptr @two to i64), i64 ptrtoint (ptr @table to i64)) to i32)]

define ptr @name(i32 %offset) {
  %name = call ptr @llvm.load.relative.i32(ptr @table, i32 %offset)
  ret ptr %name
}
