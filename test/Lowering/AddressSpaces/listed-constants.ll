; LLVM's own lists cast the addresses in them, but no generic pointer comes of
; that. So a variable that is annotated or kept stays in constant memory.
; RUN: %write(%s --spirv-ext=+SPV_INTEL_vector_compute) > %t.spt
; RUN: %read() | FileCheck %s
; RUN: %write(%s) > %t.spt
; RUN: %read() | FileCheck %s

target triple = "spir64"

; CHECK: @limit = addrspace(2) constant i16 9
@limit = addrspace(2) constant i16 9
; CHECK: @kept = addrspace(2) constant i16 7
@kept = addrspace(2) constant i16 7
@llvm.used = appending addrspace(1) global [1 x ptr addrspace(4)] [ptr addrspace(4) addrspacecast (ptr addrspace(2) @kept to ptr addrspace(4))], section "llvm.metadata"
@note = private addrspace(1) constant [5 x i8] c"tune\00", section "llvm.metadata"
@llvm.global.annotations = appending addrspace(1) global [1 x { ptr addrspace(1), ptr addrspace(1), ptr addrspace(1), i32, ptr addrspace(1) }] [
  { ptr addrspace(1), ptr addrspace(1), ptr addrspace(1), i32, ptr addrspace(1) }
  { ptr addrspace(1) addrspacecast (ptr addrspace(2) @limit to ptr addrspace(1)), ptr addrspace(1) @note, ptr addrspace(1) null, i32 0, ptr addrspace(1) null }
], section "llvm.metadata"
