; A kernel with no private variable calls a function that other modules may give a pointer to one.

; RUN: %execute(%s --spirv-device=opencl1.2) 1 | FileCheck %s --match-full-lines
; CHECK: out: 0 7

target triple = "spir64"

define spir_func void @put(ptr addrspace(4) %p) noinline {
  store i32 7, ptr addrspace(4) %p
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %index = load i32, ptr addrspace(1) %in
  store i32 0, ptr addrspace(1) %out
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %index
  %p = addrspacecast ptr addrspace(1) %place to ptr addrspace(4)
  call spir_func void @put(ptr addrspace(4) %p)
  ret void
}
