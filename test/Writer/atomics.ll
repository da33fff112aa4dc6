; LLVM's atomic instructions keep their operation and their sign.
; RUN: %write(%s) | FileCheck %s

target triple = "spir64-unknown-unknown"

; CHECK: Capability Int64Atomics
define spir_func i1 @f(ptr addrspace(1) %p, ptr addrspace(3) %q) {
; CHECK: AtomicLoad
  %old = load atomic i32, ptr addrspace(1) %p acquire, align 4
; CHECK: AtomicStore
  store atomic i32 1, ptr addrspace(1) %p release, align 4
; CHECK: AtomicSMax
  %signed = atomicrmw max ptr addrspace(1) %p, i32 1 monotonic
; CHECK: AtomicUMin
  %unsigned = atomicrmw umin ptr addrspace(3) %q, i64 1 seq_cst
; CHECK: MemoryBarrier
  fence acq_rel
; SPIR-V has the new value first, and gives no flag.
; CHECK: AtomicCompareExchange [[#]] [[#FOUND:]] [[#]] [[#]] [[#]] [[#]] [[#]] [[#EXPECTED:]]
; CHECK: IEqual [[#]] [[#]] [[#FOUND]] [[#EXPECTED]]
  %pair = cmpxchg ptr addrspace(1) %p, i32 %old, i32 2 seq_cst monotonic
  %stored = extractvalue { i32, i1 } %pair, 1
  ret i1 %stored
}
