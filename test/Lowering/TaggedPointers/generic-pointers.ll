; For a device that has no generic pointers, a pointer gets the space that it is seen to have.

; RUN: llvm-spirv-lower generic-pointers %s opencl1.2 | FileCheck %s --implicit-check-not="addrspace(4)"
; CHECK: store i32 1, ptr addrspace(1)

; RUN: llvm-spirv-lower generic-pointers %s opencl2.0 | FileCheck %s --check-prefix=KEPT
; KEPT: store i32 1, ptr addrspace(4)

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out) {
  %generic = addrspacecast ptr addrspace(1) %out to ptr addrspace(4)
  %second = getelementptr i32, ptr addrspace(4) %generic, i64 1
  store i32 1, ptr addrspace(4) %second
  ret void
}
