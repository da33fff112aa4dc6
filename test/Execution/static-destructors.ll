; What __cxa_atexit is given runs in the finalizer, the last first, and only if it was given.
; A driver calls the finalizer after the last kernel, so this kernel calls it itself, in the lowered module.

; REFUSED-FOR: mesa: the variable 'log' is written
; REFUSED-FOR: pocl: the Finalizer kernels
; RUN: llvm-spirv-lower static-destructors %s | sed 's/call void @finalize()/call void @unused.destroy()/' > %t.ll
; RUN: %execute(%t.ll) 0 | FileCheck %s --match-full-lines
; CHECK: out: 21
; RUN: llvm-spirv %s -o %t.spv && spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=MODE --implicit-check-not=__cxa_atexit --implicit-check-not=__dso_handle
; MODE: OpExecutionMode {{.*}} Finalizer

target datalayout = "e-i64:64"
target triple = "spir64"

@first = internal addrspace(1) global i32 1
@second = internal addrspace(1) global i32 2
@unused = internal addrspace(1) global i32 3
@log = internal addrspace(1) global i32 0
@__dso_handle = external addrspace(1) global i8

declare i32 @__cxa_atexit(ptr, ptr addrspace(1), ptr addrspace(1))

define internal void @destroy(ptr addrspace(1) %object) {
  %digit = load i32, ptr addrspace(1) %object
  %before = load i32, ptr addrspace(1) @log
  %shifted = shl i32 %before, 4
  %after = or i32 %shifted, %digit
  store i32 %after, ptr addrspace(1) @log
  ret void
}

define internal void @finalize() {
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  call i32 @__cxa_atexit(ptr @destroy, ptr addrspace(1) @first, ptr addrspace(1) @__dso_handle)
  call i32 @__cxa_atexit(ptr @destroy, ptr addrspace(1) @second, ptr addrspace(1) @__dso_handle)
  %word = load i32, ptr addrspace(1) %in
  %is_set = icmp ne i32 %word, 0
  br i1 %is_set, label %third, label %done
third:
  call i32 @__cxa_atexit(ptr @destroy, ptr addrspace(1) @unused, ptr addrspace(1) @__dso_handle)
  br label %done
done:
  call void @finalize()
  %all = load i32, ptr addrspace(1) @log
  store i32 %all, ptr addrspace(1) %out
  ret void
}
