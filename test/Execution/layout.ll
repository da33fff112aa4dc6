; An empty array takes no room, a packed struct has no padding, and the lanes of a vector
; of i24 are three bytes apart.

; RUN: %execute(%s) 0x33221100 0x77665544 1 | FileCheck %s --match-full-lines
; CHECK: out: 33221100 44332211 554433 abcdef

target datalayout = "e-i64:64"
target triple = "spir64"

@table = internal addrspace(1) constant [2 x { i8, i24 }] [{ i8, i24 } { i8 1, i24 2 }, { i8, i24 } { i8 3, i24 u0xabcdef }]

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %first.p = getelementptr { [0 x i32], {}, i32 }, ptr addrspace(1) %in, i64 0, i32 2
  %first = load i32, ptr addrspace(1) %first.p
  store i32 %first, ptr addrspace(1) %out, align 4
  %packed = load <{ i8, i32 }>, ptr addrspace(1) %in, align 4
  %second = extractvalue <{ i8, i32 }> %packed, 1
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %second, ptr addrspace(1) %out1, align 4
  %lanes = load <2 x i24>, ptr addrspace(1) %in, align 4
  %lane = extractelement <2 x i24> %lanes, i32 1
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i24 %lane, ptr addrspace(1) %out2, align 4
  %in2 = getelementptr i32, ptr addrspace(1) %in, i64 2
  %index = load i32, ptr addrspace(1) %in2, align 4
  %entry.p = getelementptr [2 x { i8, i24 }], ptr addrspace(1) @table, i64 0, i32 %index, i32 1
  %entry = load i24, ptr addrspace(1) %entry.p
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i24 %entry, ptr addrspace(1) %out3, align 4
  ret void
}
