; Raw bytes carry a pointer and a float unchanged, through memory, a call and a select.

; REQUIRES: llvm-23
; RUN: %execute(%s) 0x3f800000 0x44332211 1 | FileCheck %s --match-full-lines
; CHECK: out: 40000000 332211 44332211 7

target datalayout = "e-i64:64"
target triple = "spir64"

define internal spir_func b64 @pick(i1 %first, b64 %a, b64 %b) noinline {
  %either = select i1 %first, b64 %a, b64 %b
  ret b64 %either
}

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %slot = alloca b64
  %raw = load b32, ptr addrspace(1) %in
  %one = bitcast b32 %raw to float
  %two = fadd float %one, %one
  store float %two, ptr addrspace(1) %out

  %in1 = getelementptr b32, ptr addrspace(1) %in, i64 1
  %out1 = getelementptr b32, ptr addrspace(1) %out, i64 1
  %three = load b24, ptr addrspace(1) %in1, align 4
  store b24 %three, ptr addrspace(1) %out1, align 4

  %in2 = getelementptr b32, ptr addrspace(1) %in, i64 2
  %flag = load i32, ptr addrspace(1) %in2
  %first = icmp ne i32 %flag, 0
  store ptr addrspace(1) %in1, ptr %slot
  %a = load b64, ptr %slot
  %b = bitcast ptr addrspace(1) %in to b64
  %picked = call spir_func b64 @pick(i1 %first, b64 %a, b64 %b)
  %p = bitcast b64 %picked to ptr addrspace(1)
  %word = load b32, ptr addrspace(1) %p
  %out2 = getelementptr b32, ptr addrspace(1) %out, i64 2
  store b32 %word, ptr addrspace(1) %out2
  %out3 = getelementptr b32, ptr addrspace(1) %out, i64 3
  store b32 7, ptr addrspace(1) %out3
  ret void
}
