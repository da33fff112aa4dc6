; An overload's name is made once, so calls that differ only in what the name says must not share it.
; RUN: %write(%s) > /dev/null
; RUN: %read() | FileCheck %s
; RUN: %read(--spirv-target-env=SPV-IR) | FileCheck %s --check-prefix=FRIENDLY

target triple = "spir64-unknown-unknown"

declare spir_func i32 @_Z11convert_intf(float)
declare spir_func i32 @_Z15convert_int_rtef(float)
declare spir_func i32 @_Z15convert_int_satf(float)
declare spir_func i64 @_Z16convert_long_satf(float)
declare spir_func <4 x i32> @_Z11read_imagei14ocl_image1d_roi(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0), i32)
declare spir_func <4 x i32> @_Z12read_imageui14ocl_image1d_roi(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0), i32)

define spir_kernel void @k(float %x, target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %image) {
  ; CHECK: fptosi
  ; CHECK-NEXT: @_Z15convert_int_rtef(
  ; CHECK-NEXT: @_Z15convert_int_satf(
  ; CHECK-NEXT: @_Z16convert_long_satf(
  ; FRIENDLY: fptosi
  ; FRIENDLY-NEXT: __spirv_ConvertFToS_Rint_rtef(
  ; FRIENDLY-NEXT: __spirv_ConvertFToS_Rint_satf(
  ; FRIENDLY-NEXT: __spirv_ConvertFToS_Rlong_satf(
  call spir_func i32 @_Z11convert_intf(float %x)
  call spir_func i32 @_Z15convert_int_rtef(float %x)
  call spir_func i32 @_Z15convert_int_satf(float %x)
  call spir_func i64 @_Z16convert_long_satf(float %x)

  ; CHECK-NEXT: @_Z11read_imagei
  ; CHECK-NEXT: @_Z12read_imageui
  ; FRIENDLY-NEXT: __spirv_ImageRead_Rint4
  ; FRIENDLY-NEXT: __spirv_ImageRead_Ruint4
  call spir_func <4 x i32> @_Z11read_imagei14ocl_image1d_roi(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %image, i32 0)
  call spir_func <4 x i32> @_Z12read_imageui14ocl_image1d_roi(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %image, i32 0)
  ret void
}

!opencl.ocl.version = !{!0}
!0 = !{i32 1, i32 2}
