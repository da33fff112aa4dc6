; A constant that a generic pointer points to moves to global memory.

; RUN: llvm-spirv-lower cast-constants %s | FileCheck %s
; CHECK: @cast = internal addrspace(1) constant
; CHECK: @plain = internal addrspace(2) constant

target triple = "spir64"

@cast = internal addrspace(2) constant i32 1
@plain = internal addrspace(2) constant i32 2

define ptr addrspace(4) @f() {
  load i32, ptr addrspace(2) @plain
  ret ptr addrspace(4) addrspacecast (ptr addrspace(2) @cast to ptr addrspace(4))
}
