; Values that SPIR-V has no type for pass through calls, an alias and a called kernel.

; RUN: %execute(%s) 3 0 1 0 | FileCheck %s --match-full-lines
; CHECK: out: 6 0 2 0 7 2a

target datalayout = "e-i64:64"
target triple = "spir64"

@other = alias { i128, <1 x i32> } (i128, i3), ptr @twice

define internal spir_func { i128, <1 x i32> } @twice(i128 %n, i3 %small) noinline {
  %doubled = shl i128 %n, 1
  %word = zext i3 %small to i32
  %lane = bitcast i32 %word to <1 x i32>
  %first = insertvalue { i128, <1 x i32> } poison, i128 %doubled, 0
  %both = insertvalue { i128, <1 x i32> } %first, <1 x i32> %lane, 1
  ret { i128, <1 x i32> } %both
}

define spir_kernel void @answer(ptr addrspace(1) %to) {
  store i32 42, ptr addrspace(1) %to
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %n = load i128, ptr addrspace(1) %in, align 4
  %both = call spir_func { i128, <1 x i32> } @other(i128 %n, i3 -1)
  store { i128, <1 x i32> } %both, ptr addrspace(1) %out, align 4
  %last = getelementptr i32, ptr addrspace(1) %out, i64 5
  call spir_func void @answer(ptr addrspace(1) %last)
  ret void
}
