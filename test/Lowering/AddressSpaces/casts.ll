; A cast between two named spaces goes through the generic one.

; RUN: llvm-spirv-lower casts %s | FileCheck %s
; CHECK: [[ANY:%.*]] = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
; CHECK-NEXT: %local = addrspacecast ptr addrspace(4) [[ANY]] to ptr addrspace(3)

target triple = "spir64"

define ptr addrspace(3) @f(ptr addrspace(1) %p) {
  %local = addrspacecast ptr addrspace(1) %p to ptr addrspace(3)
  ret ptr addrspace(3) %local
}
