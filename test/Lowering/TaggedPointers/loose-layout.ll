; A layout that aligns an i64 less strictly than a pointer is refused only where a member would move.

; RUN: llvm-spirv %s --spirv-device=opencl1.2 -o %t.spv && spirv-val %t.spv
; RUN: sed 's/{ i64, ptr/{ i32, ptr/' %s | %status(26) llvm-spirv --spirv-device=opencl1.2 -o %t.spv 2>&1 | FileCheck %s
; CHECK: the data layout would then move the members of { i32, ptr addrspace(4) }

target datalayout = "e-i64:32:64"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %records) {
  %own = alloca i32
  %any = addrspacecast ptr %own to ptr addrspace(4)
  %member = getelementptr { i64, ptr addrspace(4) }, ptr addrspace(1) %records, i64 1, i32 1
  store ptr addrspace(4) %any, ptr addrspace(1) %member
  ret void
}
