; Drivers on LLVM 21 and earlier expect OpenCL C's opaque types as pointers.

; RUN: %write(%s) > /dev/null
; RUN: %read(--spirv-handles-as-pointers) | FileCheck %s --implicit-check-not=spirv.Event
; RUN: %read(--spirv-handles-as-pointers=false) | FileCheck %s --check-prefix=TYPES
; RUN: %read(--spirv-handles-as-pointers --spirv-target-env=SPV-IR) | FileCheck %s --check-prefix=TYPES
; RUN: llvm-spirv %t.spv -r -S -o - | FileCheck %s %if llvm-22 %{ --check-prefix=TYPES %}
; TYPES: define spir_kernel void @k(target("spirv.Image"

; CHECK: %pair = type { i32, [2 x ptr] }
; CHECK: define spir_func void @keep(ptr byval(%pair) {{.*}}%p)
; CHECK: getelementptr %pair
; CHECK: store ptr null
; CHECK: define spir_kernel void @k(ptr addrspace(1) %image, ptr addrspace(2) %sampler)
; CHECK-SAME: !kernel_arg_type [[NAMES:![0-9]+]]
; CHECK: alloca %pair
; CHECK: call spir_func void @keep(ptr byval(%pair)
; CHECK: call {{.*}}read_imagef{{.*}}(ptr addrspace(1) %image, ptr addrspace(2) %sampler,
; CHECK: [[NAMES]] = !{!"image2d_t", !"sampler_t"}

target triple = "spir64"

%pair = type { i32, [2 x target("spirv.Event")] }
%image = type target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)

define spir_func void @keep(ptr byval(%pair) %p) {
  %at = getelementptr %pair, ptr %p, i64 0, i32 1, i64 1
  store target("spirv.Event") zeroinitializer, ptr %at
  ret void
}

define spir_kernel void @k(%image %image, target("spirv.Sampler") %sampler) {
  %p = alloca %pair
  call spir_func void @keep(ptr byval(%pair) %p)
  call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(%image %image, target("spirv.Sampler") %sampler, <2 x i32> zeroinitializer)
  ret void
}

declare spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(%image, target("spirv.Sampler"), <2 x i32>)

!opencl.ocl.version = !{!0}
!0 = !{i32 1, i32 2}
