; For PoCL 6, a kernel reaches an asynchronous copy only through internal functions that are to be inlined.

; RUN: llvm-spirv-lower called-copies %s %S/../Inputs/devices/pocl-6.json | FileCheck %s
; RUN: llvm-spirv %s --spirv-device=%S/../Inputs/devices/pocl-6.json --spirv-disable-quirk=called-copies -s -S -o - | FileCheck %s --check-prefix=OFF
; RUN: llvm-spirv %s --spirv-device=%S/../Inputs/devices/pocl.json -s -S -o - | FileCheck %s --check-prefix=OFF
; RUN: llvm-spirv %s --spirv-device=opencl2.0 -s -S -o - | FileCheck %s --check-prefix=OFF
; RUN: llvm-spirv %s -s -S -o - | FileCheck %s --check-prefix=OFF
; CHECK: define internal spir_func void @fetch.body({{.*}}) [[INLINED:#[0-9]]]
; CHECK: define spir_kernel void @k(
; CHECK-NEXT: call spir_func void @fetch.body(
; CHECK: define spir_func void @fetch(
; CHECK-NEXT: call spir_func void @fetch.body(
; CHECK: attributes [[INLINED]] = { alwaysinline }
; OFF-NOT: fetch.body
; OFF: attributes #0 = { noinline }

target triple = "spir64"

declare target("spirv.Event") @_Z22__spirv_GroupAsyncCopyiPU3AS3jPU3AS1Kjmm9ocl_event(i32, ptr addrspace(3), ptr addrspace(1), i64, i64, target("spirv.Event"))

define spir_func void @fetch(ptr addrspace(3) %to, ptr addrspace(1) %from) noinline {
  call target("spirv.Event") @_Z22__spirv_GroupAsyncCopyiPU3AS3jPU3AS1Kjmm9ocl_event(i32 2, ptr addrspace(3) %to, ptr addrspace(1) %from, i64 1, i64 1, target("spirv.Event") zeroinitializer)
  ret void
}
define spir_kernel void @k(ptr addrspace(3) %to, ptr addrspace(1) %from) {
  call spir_func void @fetch(ptr addrspace(3) %to, ptr addrspace(1) %from)
  ret void
}
