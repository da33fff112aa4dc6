; A trap ends the work-item, through every function that it is in, and the check before it stays.

; RUN: %execute(%s) 3 | FileCheck %s --match-full-lines --check-prefix=PASSES
; RUN: %execute(%s) 9 | FileCheck %s --match-full-lines --check-prefix=TRAPS
; PASSES: out: 1 3 4
; TRAPS: out: 1

; RUN: %write(%s --spirv-ext=+SPV_KHR_abort) | FileCheck %s --check-prefix=ABORT
; ABORT: Extension "SPV_KHR_abort"
; ABORT: AbortKHR

target datalayout = "e-i64:64"
target triple = "spir64"

define internal spir_func void @panic() noreturn {
  call void @llvm.trap()
  unreachable
}

define spir_func i32 @checked(i32 %i, ptr addrspace(1) %out) {
  %fits = icmp ult i32 %i, 4
  br i1 %fits, label %good, label %bad
bad:
  call spir_func void @panic()
  unreachable
good:
  store i32 %i, ptr addrspace(1) %out, align 4
  %next = add i32 %i, 1
  ret i32 %next
}

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %i = load i32, ptr addrspace(1) %in, align 4
  store i32 1, ptr addrspace(1) %out, align 4
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  %next = call spir_func i32 @checked(i32 %i, ptr addrspace(1) %out1)
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %next, ptr addrspace(1) %out2, align 4
  ret void
}

declare void @llvm.trap()
