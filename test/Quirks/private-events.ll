; For PoCL 6, a wait takes its events by a generic pointer.

; RUN: llvm-spirv-lower private-events %s %S/../Inputs/devices/pocl-6.json | FileCheck %s
; RUN: llvm-spirv %s --spirv-device=%S/../Inputs/devices/pocl-6.json --spirv-disable-quirk=private-events -s -S -o - | FileCheck %s --check-prefix=OFF
; RUN: llvm-spirv %s --spirv-device=%S/../Inputs/devices/pocl.json -s -S -o - | FileCheck %s --check-prefix=OFF
; RUN: llvm-spirv %s --spirv-device=opencl2.0 -s -S -o - | FileCheck %s --check-prefix=OFF
; RUN: llvm-spirv %s -s -S -o - | FileCheck %s --check-prefix=OFF
; CHECK: [[GENERIC:%.*]] = addrspacecast ptr %list to ptr addrspace(4)
; CHECK-NEXT: GroupWaitEvents{{.*}}(i32 2, i32 1, ptr addrspace(4) [[GENERIC]])
; OFF: call {{.*}}GroupWaitEvents{{.*}}(i32 2, i32 1, ptr %list)

target triple = "spir64"

declare void @_Z23__spirv_GroupWaitEventsiiP9ocl_event(i32, i32, ptr)

define spir_kernel void @k() {
  %list = alloca target("spirv.Event")
  store target("spirv.Event") zeroinitializer, ptr %list
  call void @_Z23__spirv_GroupWaitEventsiiP9ocl_event(i32 2, i32 1, ptr %list)
  ret void
}
