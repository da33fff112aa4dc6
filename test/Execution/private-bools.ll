; An i1 in private memory is one byte, whatever size the driver gives a bool: a
; store leaves its neighbours alone, a load does not see them, and the member
; after it is at offset 1.

; RUN: %execute(%s) 1 0 1 | FileCheck %s --match-full-lines
; CHECK: out: 7070107 1 0 9
; RUN: llvm-spirv -s -S %s -o - | not grep -E "(load|store) i1 |load i1,"

target datalayout = "e-i64:64"
target triple = "spir64"

define internal spir_func void @set(ptr %p, i1 %b) noinline {
  store i1 %b, ptr %p, align 1
  ret void
}

define internal spir_func i1 @get(ptr %p) noinline {
  %b = load i1, ptr %p, align 1
  ret i1 %b
}

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = alloca [8 x i8], align 4
  %s = alloca {i1, i8, i8, i8}, align 4
  %v = load i32, ptr addrspace(1) %in
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 2
  %ix = load i32, ptr addrspace(1) %in1
  %b = trunc i32 %v to i1
  store i32 u0x07070707, ptr %a
  %p = getelementptr i8, ptr %a, i32 %ix
  call spir_func void @set(ptr %p, i1 %b)
  %w = load i32, ptr %a
  store i32 %w, ptr addrspace(1) %out
  %g = call spir_func i1 @get(ptr %p)
  %z = zext i1 %g to i32
  %o1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %z, ptr addrspace(1) %o1
  store i32 u0x07070007, ptr %a
  %g2 = call spir_func i1 @get(ptr %p)
  %z2 = zext i1 %g2 to i32
  %o2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %z2, ptr addrspace(1) %o2
  store i32 u0x0901, ptr %s
  %m = getelementptr {i1, i8, i8, i8}, ptr %s, i32 0, i32 1
  %mv = load i8, ptr %m
  %z3 = zext i8 %mv to i32
  %o3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %z3, ptr addrspace(1) %o3
  ret void
}
