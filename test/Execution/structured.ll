; A module that may have only logical pointers runs, and an endless loop that stands for a trap ends the work-item.

; REQUIRES: llvm-23
; RUN: %execute(%s) 2 | FileCheck %s --match-full-lines --check-prefix=PASSES
; RUN: %reexecute 3 | FileCheck %s --match-full-lines --check-prefix=TRAPS
; PASSES: out: 1 0 2a
; TRAPS: out: 1

target datalayout = "e-i64:64"
target triple = "spir64"

%pair = type { i8, [3 x i32] }

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %pair = call elementtype(%pair) ptr @llvm.structured.alloca()
  store i32 1, ptr addrspace(1) %out
  %i = load i32, ptr addrspace(1) %in
  %outside = icmp uge i32 %i, 3
  call void @llvm.cond.loop(i1 %outside)

  %element = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype(%pair) %pair, i64 1, i32 %i)
  store i32 42, ptr %element
  %last = call ptr (ptr, ...) @llvm.structured.gep.p0(ptr elementtype(%pair) %pair, i32 1, i32 2)
  %value = load i32, ptr %last
  %place = call ptr addrspace(1) (ptr addrspace(1), ...) @llvm.structured.gep.p1(ptr addrspace(1) elementtype([0 x i32]) %out, i32 %i)
  store i32 %value, ptr addrspace(1) %place
  ret void
}

declare ptr @llvm.structured.gep.p0(ptr, ...)
declare ptr addrspace(1) @llvm.structured.gep.p1(ptr addrspace(1), ...)

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"require-logical-pointer", i32 1}
