; A generic parameter that cannot become an integer: one that the host sets, and one that is passed by value.

; RUN: llvm-spirv %s --spirv-device=opencl1.2 -s -S -o - | FileCheck %s --implicit-check-not="addrspace(4)"
; RUN: llvm-spirv %s --spirv-device=opencl1.2 -o %t.spv && spirv-val --target-env opencl1.2 %t.spv

target triple = "spir64"

%pair = type { i32, i32 }

; CHECK: define spir_func void @clear(i64 %copy)
; CHECK: [[OWN:%.*]] = alloca %pair
; CHECK: store i32 0, ptr [[OWN]]
define spir_func void @clear(ptr addrspace(4) byval(%pair) %copy) {
  store i32 0, ptr addrspace(4) %copy
  ret void
}

; CHECK: define spir_kernel void @k(ptr addrspace(1) %buffer, ptr byval(%pair) %given)
; CHECK: store i32 %x, ptr addrspace(1) %buffer
define spir_kernel void @k(ptr addrspace(4) %buffer, ptr addrspace(4) byval(%pair) %given) {
  call spir_func void @clear(ptr addrspace(4) byval(%pair) %given)
  %x = load i32, ptr addrspace(4) %given
  store i32 %x, ptr addrspace(4) %buffer
  ret void
}
