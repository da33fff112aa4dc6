; A call's targets are those that its pointer may hold, and not all of its type. Each method here is a void(ptr).

; RUN: llvm-spirv-lower indirect-calls %s | FileCheck %s --implicit-check-not=delete --implicit-check-not=nested
; RUN: llvm-spirv %s -o %t.spv && spirv-val %t.spv

; No device has the C++ library's own vtables.
; CHECK: @_ZTVN10__cxxabiv117__class_type_infoE = internal addrspace(1) constant

; The decorator calls only what it wraps, though the kernel calls both through one pointer.
; CHECK-LABEL: define internal void @decorate(
; CHECK: call spir_func void @[[INNER:spirv.dispatch.[0-9]+]](ptr %inner, i32
; CHECK-LABEL: define spir_kernel void @k(
; CHECK: call spir_func void @spirv.dispatch(ptr %object, i32
; CHECK-LABEL: define internal spir_func void @spirv.dispatch(
; CHECK-DAG: call void @work(
; CHECK-DAG: call void @decorate(
; CHECK: define internal spir_func void @[[INNER]](
; CHECK-NOT: @decorate
; CHECK: call void @work(
; CHECK-NOT: @decorate
; CHECK: call void @llvm.trap()

target datalayout = "e-i64:64"
target triple = "spir64"

@_ZTVN10__cxxabiv117__class_type_infoE = external addrspace(1) global [0 x ptr]
@type_info = addrspace(1) constant ptr addrspace(1) getelementptr (ptr, ptr addrspace(1) @_ZTVN10__cxxabiv117__class_type_infoE, i64 2)
@plain_methods = internal addrspace(1) constant [2 x ptr] [ptr @destroy_and_delete, ptr @work]
@decorator_methods = internal addrspace(1) constant [2 x ptr] [ptr @destroy_and_delete, ptr @decorate]

declare void @delete(ptr, ...)

define internal void @destroy_and_delete(ptr %this) {
  call void (ptr, ...) @delete(ptr %this)
  ret void
}

define internal void @work(ptr %this) {
  ret void
}

define internal void @decorate(ptr %this) {
  %field = getelementptr inbounds i8, ptr %this, i64 8
  %inner = load ptr, ptr %field
  %methods = load ptr addrspace(1), ptr %inner
  %slot = getelementptr inbounds i8, ptr addrspace(1) %methods, i64 8
  %method = load ptr, ptr addrspace(1) %slot
  call void %method(ptr %inner)
  ret void
}

define spir_kernel void @k(i32 %which) {
  %plain = alloca { ptr addrspace(1), ptr }
  %decorator = alloca { ptr addrspace(1), ptr }
  %pair = insertvalue { ptr addrspace(1), ptr } { ptr addrspace(1) @decorator_methods, ptr null }, ptr %plain, 1
  store { ptr addrspace(1), ptr } %pair, ptr %decorator
  ; The plain object's own field leads back to the decorator.
  %other = insertvalue { ptr addrspace(1), ptr } { ptr addrspace(1) @plain_methods, ptr null }, ptr %decorator, 1
  store { ptr addrspace(1), ptr } %other, ptr %plain
  %is_plain = icmp eq i32 %which, 0
  %object = select i1 %is_plain, ptr %plain, ptr %decorator
  %methods = load ptr addrspace(1), ptr %object
  %slot = getelementptr inbounds i8, ptr addrspace(1) %methods, i64 8
  %method = load ptr, ptr addrspace(1) %slot
  call void %method(ptr %object)
  ret void
}
