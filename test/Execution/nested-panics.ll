; A failure is reported, though the code that reports it has a check that may report another.

; RUN: %execute(%s) 3 | FileCheck %s --match-full-lines --check-prefix=FINE
; FINE: out: 0 0 0 1
; RUN: %execute(%s) 9 | FileCheck %s --match-full-lines --check-prefix=FAILS
; FAILS: out: 0 9

target datalayout = "e-i64:64"
target triple = "spir64"

define internal void @put(ptr addrspace(1) %out, i32 %index, i32 %value) {
  %fits = icmp ult i32 %index, 4
  br i1 %fits, label %store, label %fail
store:
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %index
  store i32 %value, ptr addrspace(1) %at
  ret void
fail:
  call void @out_of_bounds(ptr addrspace(1) %out, i32 %index)
  unreachable
}

define internal void @report(ptr addrspace(1) %out, i32 %index) cold noreturn {
  %is_odd = icmp eq i32 %index, -1
  br i1 %is_odd, label %again, label %write
again:
  call void @out_of_bounds(ptr addrspace(1) %out, i32 0)
  unreachable
write:
  call void @put(ptr addrspace(1) %out, i32 1, i32 %index)
  call void @llvm.trap()
  unreachable
}

define internal void @out_of_bounds(ptr addrspace(1) %out, i32 %index) cold noreturn {
  call void @report(ptr addrspace(1) %out, i32 %index)
  unreachable
}

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %index = load i32, ptr addrspace(1) %in
  call void @put(ptr addrspace(1) %out, i32 %index, i32 1)
  ret void
}
