; A barrier whose scope is known only at run time may be one for the whole
; device, if the module says that it has such barriers. OpenCL C has none.
; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_device_barrier -o %t.spv
; RUN: %read() | FileCheck %s --check-prefixes=CHECK,DEVICE
; RUN: llvm-spirv %s -o %t.spv
; RUN: %read() | FileCheck %s --check-prefixes=CHECK,GROUP

target triple = "spir64"

; DEVICE: call spir_func void @_Z22__spirv_ControlBarrieriii(i32 %scope, i32 2, i32 272)
; GROUP: call spir_func void @spirv.barrier_at_scope(i32 %scope,
; CHECK-NEXT: call spir_func void @_Z7barrierj(i32 1)
define spir_kernel void @k(i32 %scope) {
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 %scope, i32 2, i32 272)
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 272)
  ret void
}

declare spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32)
