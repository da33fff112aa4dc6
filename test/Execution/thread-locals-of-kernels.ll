; Kernels have only the variables that they reach, and those of different kernels share slots of the frame.

; RUN: %execute(%s) 0 | FileCheck %s --match-full-lines
; CHECK: out: 2 14 12c

target datalayout = "e-i64:64"
target triple = "spir64"

@both = internal thread_local global i32 1
@other = internal thread_local global i64 7
@own = internal thread_local addrspace(4) global i32 20
@direct = internal thread_local global i32 300

define internal spir_func void @count() noinline {
  %old = load i32, ptr @both
  %new = add i32 %old, 1
  store i32 %new, ptr @both
  ret void
}

define internal spir_func i64 @get_other() noinline {
  call spir_func void @count()
  %value = load i64, ptr @other
  ret i64 %value
}

define internal spir_func i32 @get_own() noinline {
  call spir_func void @count()
  %value = load i32, ptr addrspace(4) @own
  ret i32 %value
}

define spir_kernel void @another(ptr addrspace(1) %out) {
  %value = call spir_func i64 @get_other()
  store i64 %value, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %own = call spir_func i32 @get_own()
  %both = load i32, ptr @both
  %direct = load i32, ptr @direct
  %second = getelementptr i32, ptr addrspace(1) %out, i64 1
  %third = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %both, ptr addrspace(1) %out
  store i32 %own, ptr addrspace(1) %second
  store i32 %direct, ptr addrspace(1) %third
  ret void
}
