; Whatever follows a call to __spirv_AbortKHR never runs.
; RUN: %write(%s --spirv-ext=+SPV_KHR_abort) | FileCheck %s --implicit-check-not=Store
; RUN: %read() | FileCheck %s --check-prefix=BACK
target triple = "spir64"

; CHECK: 3 AbortKHR
; BACK: call {{.*}}__spirv_AbortKHR{{.*}} #[[#ATTRIBUTES:]]
; BACK-NEXT: unreachable
; BACK: attributes #[[#ATTRIBUTES]] = { noreturn
define spir_kernel void @k(i32 %message, ptr addrspace(1) %out) {
  call spir_func void @_Z16__spirv_AbortKHRi(i32 %message)
  store i32 1, ptr addrspace(1) %out
  ret void
}

declare spir_func void @_Z16__spirv_AbortKHRi(i32)
