; Scopes, orders and flags that are known only at run time are translated by
; code. Inlining it on constants shows the value that each gives, both ways.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: %read(--spirv-target-env=SPV-IR) | opt -O1 -S | FileCheck %s --check-prefix=SPIRV
; RUN: %read() | opt -O1 -S | FileCheck %s --check-prefix=OPENCL
target triple = "spir64-unknown-unknown"

declare spir_func void @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32, i32, i32)

define internal spir_func void @fence(i32 %flags, i32 %order, i32 %scope) alwaysinline {
  call spir_func void @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32 %flags, i32 %order, i32 %scope)
  ret void
}

define spir_kernel void @each() {
  ; SPIRV: MemoryBarrierii(i32 4, i32 2048)
  ; OPENCL: memory_scope(i32 4, i32 0, i32 0)
  call spir_func void @fence(i32 4, i32 0, i32 0)
  ; SPIRV: MemoryBarrierii(i32 2, i32 258)
  ; OPENCL: memory_scope(i32 1, i32 2, i32 1)
  call spir_func void @fence(i32 1, i32 2, i32 1)
  ; SPIRV: MemoryBarrierii(i32 1, i32 516)
  ; OPENCL: memory_scope(i32 2, i32 3, i32 2)
  call spir_func void @fence(i32 2, i32 3, i32 2)
  ; SPIRV: MemoryBarrierii(i32 0, i32 776)
  ; OPENCL: memory_scope(i32 3, i32 4, i32 3)
  call spir_func void @fence(i32 3, i32 4, i32 3)
  ; SPIRV: MemoryBarrierii(i32 3, i32 2832)
  ; OPENCL: memory_scope(i32 7, i32 5, i32 4)
  call spir_func void @fence(i32 7, i32 5, i32 4)
  ret void
}

!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
