; One pointer serves two types with no cast.
; RUN: %write(%s --spirv-ext=+SPV_KHR_untyped_pointers) | FileCheck %s --implicit-check-not=Bitcast
; RUN: %read() | FileCheck %s --check-prefix=BACK

; CHECK: TypeUntypedPointerKHR [[#POINTER:]] 5
; CHECK: UntypedPtrAccessChainKHR [[#POINTER]]
; BACK: load i16, ptr addrspace(1) %p
; BACK: %q = getelementptr double, ptr addrspace(1) %p, i64 3

target triple = "spir64"

define spir_func void @f(ptr addrspace(1) %p) {
  %v = load i16, ptr addrspace(1) %p
  %q = getelementptr double, ptr addrspace(1) %p, i64 3
  store i16 %v, ptr addrspace(1) %q
  ret void
}
