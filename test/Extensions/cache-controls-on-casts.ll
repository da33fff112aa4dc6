; A control holds only for the id that it decorates, so it follows its pointer through the writer's casts.
; RUN: %write(%s --spirv-ext=+SPV_INTEL_cache_controls) | FileCheck %s
; RUN: %write(%s --spirv-ext=+SPV_INTEL_cache_controls,+SPV_KHR_untyped_pointers) | FileCheck %s

; CHECK: Decorate [[#CAST:]] CacheControlLoadINTEL 1 3
; CHECK: Bitcast [[#]] [[#CAST]]
; CHECK: prefetch [[#CAST]]

target triple = "spir64"

declare spir_func void @_Z20__spirv_ocl_prefetchPU3AS1Kfm(ptr addrspace(1), i64)

define spir_func void @f(ptr addrspace(1) %p) {
  call spir_func void @_Z20__spirv_ocl_prefetchPU3AS1Kfm(ptr addrspace(1) %p, i64 4), !spirv.DecorationCacheControlINTEL !0
  ret void
}

!0 = !{!{i32 6442, i32 1, i32 3, i32 0}}
