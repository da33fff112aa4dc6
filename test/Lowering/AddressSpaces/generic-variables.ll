; No variable is in the generic space.

; RUN: llvm-spirv-lower generic-variables %s | FileCheck %s
; CHECK: @x = addrspace(1) global
; CHECK: ret ptr addrspace(4) addrspacecast (ptr addrspace(1) @x

target triple = "spir64"

@x = addrspace(4) global i32 0

define ptr addrspace(4) @f() {
  ret ptr addrspace(4) @x
}
