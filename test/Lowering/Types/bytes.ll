; A byte type becomes the integer of its width, wherever it stands.

; REQUIRES: llvm-23
; RUN: llvm-spirv-lower bytes %s | FileCheck %s
; RUN: %write(%s) > /dev/null

; One that is only deep inside a type, or only in a constant, is found too.
; DEFINE: %{alone} = -o - | %write(-) > /dev/null
; RUN: llvm-extract --func=nested %s %{alone}
; RUN: llvm-extract --func=constant %s %{alone}
; RUN: llvm-extract --func=copied %s %{alone}
; RUN: llvm-extract --glob=table %s %{alone}

target datalayout = "e-i64:64"
target triple = "spir64"

; CHECK: @table = addrspace(1) global { [3 x i16], <2 x i8>, i32 } { [3 x i16] [i16 1, i16 2, i16 3], <2 x i8> splat (i8 4), i32 0 }
; CHECK: @address = addrspace(1) global i64 ptrtoint (ptr addrspace(1) @table to i64)
@table = addrspace(1) global { [3 x b16], <2 x b8>, b32 } { [3 x b16] [b16 1, b16 2, b16 3], <2 x b8> splat (b8 4), b32 0 }
@address = addrspace(1) global b64 bitcast (ptr addrspace(1) @table to b64)

; CHECK-LABEL: define spir_func ptr addrspace(1) @pointer(<2 x i32> %raw)
; CHECK-NEXT: [[WHOLE:%.*]] = bitcast <2 x i32> %raw to i64
; CHECK-NEXT: %p = inttoptr i64 [[WHOLE]] to ptr addrspace(1)
define spir_func ptr addrspace(1) @pointer(<2 x b32> %raw) {
  %p = bitcast <2 x b32> %raw to ptr addrspace(1)
  ret ptr addrspace(1) %p
}

; CHECK-LABEL: define spir_func <2 x i64> @pointers(
; CHECK: %raw = ptrtoint <2 x ptr addrspace(1)> %both to <2 x i64>
define spir_func <2 x b64> @pointers(ptr addrspace(1) %p) {
  %both = getelementptr i8, ptr addrspace(1) %p, <2 x i64> <i64 0, i64 1>
  %raw = bitcast <2 x ptr addrspace(1)> %both to <2 x b64>
  ret <2 x b64> %raw
}

; CHECK-LABEL: define spir_func <4 x i8> @calls(
; CHECK: call <4 x i8> @llvm.vector.reverse.v4i8(
; CHECK: call spir_func void @import(i32 7)
define spir_func <4 x b8> @calls(<4 x b8> %v) {
  %back = call <4 x b8> @llvm.vector.reverse(<4 x b8> %v)
  call spir_func void @import(b32 7)
  ret <4 x b8> %back
}
declare spir_func void @import(b32)

; CHECK-LABEL: @nested(
; CHECK: getelementptr [2 x { i8, [3 x i8] }]
define spir_func ptr addrspace(1) @nested(ptr addrspace(1) %p) {
  %q = getelementptr [2 x { i8, [3 x b8] }], ptr addrspace(1) %p, i64 1
  ret ptr addrspace(1) %q
}

; CHECK-LABEL: @constant(
; CHECK: store i24 42
define spir_func void @constant(ptr addrspace(1) %p) {
  store b24 42, ptr addrspace(1) %p
  ret void
}

; CHECK: @copied(ptr byval([4 x i8]) %p)
define spir_func void @copied(ptr byval([4 x b8]) %p) {
  ret void
}
