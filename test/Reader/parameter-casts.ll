; An exported function takes pointers to bytes and casts them. Those casts do
; not come back, and a cast from any other pointee does.
; RUN: %write(%s) | FileCheck %s --check-prefix=SPIRV
; RUN: %read() | FileCheck %s

target triple = "spir64"

; SPIRV-COUNT-2: Bitcast
; CHECK: define spir_func void @exported(
; CHECK-NEXT: store float 1.000000e+00, ptr addrspace(1) %p
define spir_func void @exported(ptr addrspace(1) %p) {
  store float 1.0, ptr addrspace(1) %p
  ret void
}

; CHECK: %[[OTHER:.*]] = bitcast ptr addrspace(1) %q to ptr addrspace(1)
; CHECK-NEXT: store i16 3, ptr addrspace(1) %[[OTHER]]
define spir_kernel void @k(ptr addrspace(1) %q) {
  store i32 2, ptr addrspace(1) %q
  store i16 3, ptr addrspace(1) %q
  ret void
}
