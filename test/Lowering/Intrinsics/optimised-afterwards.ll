; What is dropped in writing leaves nothing for a driver's optimiser to take advantage of.
; RUN: %write(%s) > /dev/null
; RUN: %read() | opt -O2 -S | FileCheck %s

target triple = "spir64"

; CHECK-LABEL: @rounding_error(
; CHECK: fadd
; CHECK: fsub
define spir_func double @rounding_error(double %a, double %b) {
  %sum = call spir_func double @fenced_sum(double %a, double %b)
  %part = fsub fast double %sum, %a
  ret double %part
}

define internal spir_func double @fenced_sum(double %a, double %b) {
  %sum = fadd fast double %a, %b
  %kept = call double @llvm.arithmetic.fence.f64(double %sum)
  ret double %kept
}

; CHECK-LABEL: @bounded(
; CHECK: icmp
define spir_func ptr addrspace(1) @bounded(ptr addrspace(1) %base, i64 %i) {
  %fits = icmp ult i64 %i, 100
  br i1 %fits, label %good, label %bad
bad:
  call void @llvm.ubsantrap(i8 3)
  unreachable
good:
  %p = getelementptr i32, ptr addrspace(1) %base, i64 %i
  ret ptr addrspace(1) %p
}

; Each frozen value is some number, so with all of its bits set it is -1.
; CHECK-LABEL: @frozen(
; CHECK-COUNT-4: store volatile i32 -1,
define spir_func void @frozen(ptr addrspace(1) %out, <3 x i32> %lanes) {
  %converted = fptoui double -5.0 to i32
  call spir_func void @store_frozen(ptr addrspace(1) %out, i32 %converted)
  %shifted = shl i32 1, 40
  call spir_func void @store_frozen(ptr addrspace(1) %out, i32 %shifted)
  %lane = extractelement <3 x i32> %lanes, i32 7
  call spir_func void @store_frozen(ptr addrspace(1) %out, i32 %lane)
  %wrapped = call spir_func i32 @add_one(i32 2147483647)
  call spir_func void @store_frozen(ptr addrspace(1) %out, i32 %wrapped)
  ret void
}

define internal spir_func i32 @add_one(i32 %x) {
  %sum = add nsw i32 %x, 1
  ret i32 %sum
}

define internal spir_func void @store_frozen(ptr addrspace(1) %out, i32 %x) {
  %any = freeze i32 %x
  %all = or i32 %any, -1
  store volatile i32 %all, ptr addrspace(1) %out
  ret void
}

declare double @llvm.arithmetic.fence.f64(double)
declare void @llvm.ubsantrap(i8)
