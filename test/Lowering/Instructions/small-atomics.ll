; An atomic of 8 or 16 bits works on the word around it, so a variable that it may be on grows to whole words.
; RUN: llvm-spirv-lower atomics %s | FileCheck %s
; RUN: %write(%s) > /dev/null

target triple = "spir64"

; CHECK: @flags = {{.*}} global <{ [3 x i8], [1 x i8] }> <{ [3 x i8] c"abc", {{.*}} align 4
@flags = internal addrspace(1) global [3 x i8] c"abc", align 1
; CHECK: @count = {{.*}} global <{ i16, [2 x i8] }> undef, align 4
@count = internal addrspace(3) global i16 undef, align 2
; CHECK: @fixed = {{.*}} constant i8 1, align 1
@fixed = internal addrspace(1) constant i8 1, align 1

define internal spir_func void @bump(ptr addrspace(3) %p) {
  atomicrmw add ptr addrspace(3) %p, i16 1 monotonic
  ret void
}

define spir_kernel void @k() {
  atomicrmw or ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @flags, i64 2), i8 1 monotonic
  call spir_func void @bump(ptr addrspace(3) @count)
  ret void
}
