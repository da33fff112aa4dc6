; Atomics on private and constant memory, which OpenCL does not define, are plain accesses.
; RUN: %execute(%s) 5 | FileCheck %s --match-full-lines
; CHECK: out: 5 c 3 4 9 2a
; RUN: %write(%s) | FileCheck %s --check-prefix=PLAIN --implicit-check-not=' Atomic'
; PLAIN: EntryPoint

target triple = "spir64"

@answer = internal addrspace(2) constant i32 42

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %own = alloca i32
  %generic = addrspacecast ptr %own to ptr addrspace(4)
  %x = load i32, ptr addrspace(1) %in
  store atomic i32 %x, ptr %own seq_cst, align 4
  %a = atomicrmw add ptr addrspace(4) %generic, i32 7 seq_cst
  %pair = cmpxchg ptr %own, i32 12, i32 3 seq_cst seq_cst
  %b = extractvalue { i32, i1 } %pair, 0
  %c = call spir_func i32 @__spirv_AtomicIIncrement(ptr %own, i32 1, i32 0)
  %d = call spir_func i32 @__spirv_AtomicCompareExchange(ptr %own, i32 1, i32 0, i32 0, i32 9, i32 4)
  %e = call spir_func i32 @__spirv_AtomicLoad(ptr addrspace(4) %generic, i32 1, i32 0)
  %f = load atomic i32, ptr addrspace(2) @answer acquire, align 4
  %1 = insertvalue [6 x i32] poison, i32 %a, 0
  %2 = insertvalue [6 x i32] %1, i32 %b, 1
  %3 = insertvalue [6 x i32] %2, i32 %c, 2
  %4 = insertvalue [6 x i32] %3, i32 %d, 3
  %5 = insertvalue [6 x i32] %4, i32 %e, 4
  %6 = insertvalue [6 x i32] %5, i32 %f, 5
  store [6 x i32] %6, ptr addrspace(1) %out
  ret void
}

declare spir_func i32 @__spirv_AtomicIIncrement(ptr, i32, i32)
declare spir_func i32 @__spirv_AtomicCompareExchange(ptr, i32, i32, i32, i32, i32)
declare spir_func i32 @__spirv_AtomicLoad(ptr addrspace(4), i32, i32)
