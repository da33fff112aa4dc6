; OpenCL 1.2 has atomics only of Device scope (1), and only sequentially consistent (16) fences.

; RUN: llvm-spirv-lower device-memory-model %s opencl1.2 | FileCheck %s

target datalayout = "e-i64:64"
target triple = "spir64"

; CHECK: __spirv_AtomicIAdd{{.*}}(ptr addrspace(1) %p, i32 1, i32 0, i32 7)
; CHECK: __spirv_MemoryBarrier{{.*}}(i32 2, i32 272)
define spir_func void @f(ptr addrspace(1) %p) {
  call spir_func i32 @_Z18__spirv_AtomicIAddPU3AS1iiii(ptr addrspace(1) %p, i32 2, i32 0, i32 7)
  call spir_func void @_Z21__spirv_MemoryBarrierii(i32 2, i32 258)
  ret void
}
declare spir_func i32 @_Z18__spirv_AtomicIAddPU3AS1iiii(ptr addrspace(1), i32, i32, i32)
declare spir_func void @_Z21__spirv_MemoryBarrierii(i32, i32)
