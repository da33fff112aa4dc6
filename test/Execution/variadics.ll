; A variadic function of the module: a list that is copied and passed on, a struct by value, and a call through a pointer.

; RUN: %execute(%s) 5 | FileCheck %s --match-full-lines
; CHECK: out: 141 142 3

target datalayout = "e-i64:64"
target triple = "spir64"

; The i64 needs padding before it.
define internal spir_func i32 @add_three(ptr %next) noinline {
  %list = alloca ptr
  store ptr %next, ptr %list
  %small = va_arg ptr %list, i32
  %wide = va_arg ptr %list, i64
  %pair = va_arg ptr %list, ptr
  %shifted = lshr i64 %wide, 32
  %high = trunc i64 %shifted to i32
  %field = getelementptr { i32, i32 }, ptr %pair, i32 0, i32 1
  %last = load i32, ptr %field
  ; The caller's struct stays as it is.
  store i32 0, ptr %pair
  %two = add i32 %small, %high
  %three = add i32 %two, %last
  ret i32 %three
}

define internal spir_func i32 @sum(i32 %start, ...) noinline {
  %list = alloca ptr
  %copy = alloca ptr
  call void @llvm.va_start.p0(ptr %list)
  call void @llvm.va_copy.p0(ptr %copy, ptr %list)
  %first = va_arg ptr %list, i32
  %next = load ptr, ptr %copy
  %all = call spir_func i32 @add_three(ptr %next)
  call void @llvm.va_end.p0(ptr %copy)
  call void @llvm.va_end.p0(ptr %list)
  %more = add i32 %all, %first
  %r = add i32 %more, %start
  ret i32 %r
}

define internal spir_func i32 @ignore(i32 %start, ...) {
  ret i32 %start
}

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %pair = alloca { i32, i32 }
  store { i32, i32 } { i32 1, i32 256 }, ptr %pair
  %x = load i32, ptr addrspace(1) %in
  %r0 = call spir_func i32 (i32, ...) @sum(i32 48, i32 %x, i64 30064771072, ptr byval({ i32, i32 }) %pair)
  store i32 %r0, ptr addrspace(1) %out

  %one = load i32, ptr %pair
  %start = add i32 %one, 48
  %is_five = icmp eq i32 %x, 5
  %f = select i1 %is_five, ptr @sum, ptr @ignore
  %r1 = call spir_func i32 (i32, ...) %f(i32 %start, i32 %x, i64 30064771072, ptr byval({ i32, i32 }) %pair)
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %r1, ptr addrspace(1) %out1

  %r2 = call spir_func i32 (i32, ...) @ignore(i32 3)
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %r2, ptr addrspace(1) %out2
  ret void
}
