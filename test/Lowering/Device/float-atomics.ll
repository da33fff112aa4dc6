; An atomic on floats is an instruction only in the memory for which the device has it. A generic pointer needs both.

; RUN: llvm-spirv-lower device-float-atomics %s %S/Inputs/small.json | FileCheck %s
; RUN: %write(%s --spirv-device=%S/Inputs/small.json) | grep " Atomic[A-Za-z]* [0-9]" | FileCheck %s --check-prefix=SPIRV

target triple = "spir64"

declare float @_Z21__spirv_AtomicFAddEXTPU3AS1fiif(ptr addrspace(1), i32, i32, float)
declare float @_Z21__spirv_AtomicFAddEXTPU3AS3fiif(ptr addrspace(3), i32, i32, float)
declare half @_Z18__spirv_AtomicLoadPU3AS1Dhii(ptr addrspace(1), i32, i32)

define void @f(ptr addrspace(1) %global, ptr addrspace(3) %local, ptr addrspace(4) %either, float %x) {
; CHECK: %a = call float @_Z21__spirv_AtomicFAddEXT
; SPIRV: AtomicFAddEXT
  %a = call float @_Z21__spirv_AtomicFAddEXTPU3AS1fiif(ptr addrspace(1) %global, i32 1, i32 0, float %x)
; CHECK: %b = atomicrmw fadd ptr addrspace(3) %local, float %x syncscope("workgroup") release
; SPIRV-NEXT: AtomicLoad
; SPIRV-NEXT: AtomicCompareExchange
  %b = call float @_Z21__spirv_AtomicFAddEXTPU3AS3fiif(ptr addrspace(3) %local, i32 2, i32 4, float %x)
; SPIRV-NEXT: AtomicLoad
; SPIRV-NEXT: AtomicCompareExchange
  %c = atomicrmw fadd ptr addrspace(4) %either, float %x monotonic
; SPIRV-NEXT: AtomicFMaxEXT
  %d = atomicrmw fmax ptr addrspace(4) %either, float 1.0 monotonic
; CHECK: %e = load atomic half, ptr addrspace(1) %global syncscope("device") acquire
; SPIRV-NEXT: AtomicLoad
  %e = call half @_Z18__spirv_AtomicLoadPU3AS1Dhii(ptr addrspace(1) %global, i32 1, i32 2)
  ret void
}
