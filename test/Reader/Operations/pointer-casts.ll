; A cast that only changes a pointee does not come back, whatever made it.
; RUN: %write(%s) | FileCheck %s --check-prefix=SPIRV
; RUN: %read() | FileCheck %s --implicit-check-not=bitcast

target triple = "spir64"

; SPIRV-COUNT-2: Bitcast
; CHECK: define spir_func void @exported(
; CHECK-NEXT: store float 1.000000e+00, ptr addrspace(1) %p
define spir_func void @exported(ptr addrspace(1) %p) {
  store float 1.0, ptr addrspace(1) %p
  ret void
}

; CHECK: store i32 2, ptr addrspace(1) %q
; CHECK-NEXT: store i16 3, ptr addrspace(1) %q
define spir_kernel void @k(ptr addrspace(1) %q) {
  store i32 2, ptr addrspace(1) %q
  store i16 3, ptr addrspace(1) %q
  ret void
}
