; An ordering names the memory that it holds for: Workgroup (0x100) and CrossWorkgroup (0x200).
; RUN: %write(%s) > /dev/null
; RUN: llvm-spirv -s %s -o - | llvm-dis | FileCheck %s

target triple = "spir64"

define spir_func void @f(ptr addrspace(1) %p) {
; CHECK: MemoryBarrier{{.*}}(i32 0, i32 784)
  fence seq_cst
; CHECK: MemoryBarrier{{.*}}(i32 1, i32 770)
  fence syncscope("agent") acquire
; A fence for one work-item orders nothing on a device.
; CHECK-NOT: MemoryBarrier
  fence syncscope("singlethread") seq_cst
; CHECK: AtomicStore{{.*}}%p, i32 2, i32 772, i32 1)
  store atomic i32 1, ptr addrspace(1) %p syncscope("workgroup") release, align 4
; CHECK: AtomicCompareExchange{{.*}}%p, i32 0, i32 776, i32 770, i32 2, i32 1)
  cmpxchg ptr addrspace(1) %p, i32 1, i32 2 acq_rel acquire
; OpenCL has no atomics for one work-item.
; CHECK: AtomicIAdd{{.*}}%p, i32 2, i32 0, i32 3)
  atomicrmw add ptr addrspace(1) %p, i32 3 syncscope("singlethread") monotonic
; CHECK: AtomicISub{{.*}}%p, i32 2, i32 0, i32 4)
  call spir_func i32 @__spirv_AtomicISub(ptr addrspace(1) %p, i32 4, i32 0, i32 4)
  ret void
}

declare spir_func i32 @__spirv_AtomicISub(ptr addrspace(1), i32, i32, i32)
