; A cast of null in an initializer is null.

; RUN: llvm-spirv-lower null-casts %s | FileCheck %s
; CHECK: @p = {{.*}} zeroinitializer

target triple = "spir64"

@p = addrspace(1) global [1 x ptr addrspace(1)] [ptr addrspace(1) addrspacecast (ptr addrspace(4) null to ptr addrspace(1))]
