; In a module with flat pointers, the plain name of a function takes private pointers, and a second name generic ones.

; RUN: llvm-spirv-lower space-0 %s | FileCheck %s
; RUN: %write(%s) > /dev/null

; A CPU has one kind of pointer, so there the names are the source's again.
; RUN: %read(--spirv-target-triple=x86_64-pc-linux-gnu) | FileCheck %s --check-prefix=CPU --implicit-check-not=fill.generic
; CPU: define ptr @counter()

target triple = "spirv64"

@shared = internal global i32 0

; A caller that passes only its stack can get only its stack back.
; CHECK-DAG: define ptr addrspace(4) @second.generic(ptr addrspace(4) %p)
; CHECK-DAG: define ptr @second(ptr %p)
define ptr @second(ptr %p) {
  %next = getelementptr i32, ptr %p, i64 1
  ret ptr %next
}

; This result cannot be a private pointer, so there is no plain name.
; CHECK-DAG: define ptr addrspace(4) @counter.generic()
; RUN: llvm-spirv-lower space-0 %s | not grep '@counter('
define ptr @counter() {
  ret ptr @shared
}

declare void @fill(ptr)
declare float @_Z5fractfPf(float, ptr)

; CHECK-DAG: call void @fill(ptr %slot)
; CHECK-DAG: call void @fill.generic(ptr addrspace(4)
; The driver has an OpenCL C function only with the pointer that its name states.
; CHECK-DAG: call {{.*}}__spirv_ocl_fract{{.*}}(float 1.5{{.*}}, ptr addrspace(1) %buffer)
define spir_kernel void @k(ptr %buffer) {
  %slot = alloca float
  call void @fill(ptr %slot)
  call void @fill(ptr %buffer)
  call float @_Z5fractfPf(float 1.5, ptr %buffer)
  ret void
}
