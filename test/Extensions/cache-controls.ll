; A control on an access goes to a copy of its pointer, so that other accesses have none.
; RUN: %write(%s --spirv-ext=+SPV_INTEL_cache_controls) | FileCheck %s

; CHECK: Decorate [[#COPY:]] CacheControlLoadINTEL 1 3
; CHECK: PtrAccessChain [[#]] [[#COPY]] [[#POINTER:]]
; CHECK: Load [[#]] [[#]] [[#COPY]]
; CHECK: Store [[#POINTER]]

target triple = "spir64"

define spir_func void @f(ptr addrspace(1) %p) {
  %v = load i32, ptr addrspace(1) %p, !spirv.DecorationCacheControlINTEL !{!{i32 6442, i32 1, i32 3, i32 0}}
  store i32 %v, ptr addrspace(1) %p
  ret void
}
