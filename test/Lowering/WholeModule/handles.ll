; A pointer that a kernel's metadata calls an image gets that type, in the variables and functions that it goes to.

; RUN: llvm-spirv-lower handles %s | FileCheck %s
; CHECK: define internal target("spirv.Image"{{.*}} @same(target("spirv.Image"
; CHECK-NEXT: alloca target("spirv.Image"
; CHECK: define spir_kernel void @k(target("spirv.Image"

target triple = "spir64"

define internal ptr addrspace(1) @same(ptr addrspace(1) %image) {
  %slot = alloca ptr addrspace(1)
  store ptr addrspace(1) %image, ptr %slot
  %again = load ptr addrspace(1), ptr %slot
  ret ptr addrspace(1) %again
}
define spir_kernel void @k(ptr addrspace(1) %image) !kernel_arg_base_type !0 {
  call ptr addrspace(1) @same(ptr addrspace(1) %image)
  ret void
}
!0 = !{!"image2d_t"}
