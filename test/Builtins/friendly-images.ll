; SYCL's image builtins are templates. Their texel's sign is in the mangled name, and a sampled image is a pointer.
; RUN: %write(%s) | FileCheck %s
; RUN: %read(--spirv-target-env=CL2.0) | FileCheck %s --check-prefix=BACK
target triple = "spir64"
%In = type target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)
%Out = type target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1)

define spir_kernel void @k(%In %in, %Out %out, target("spirv.Sampler") %s) {
  ; 8192 is ZeroExtend.
  ; CHECK: 6 ImageRead {{.*}} 8192
  ; BACK: call {{.*}}read_imageui
  %a = call spir_func <4 x i32> @_Z17__spirv_ImageReadIDv4_j14ocl_image2d_roDv2_iET_T0_T1_(%In %in, <2 x i32> zeroinitializer)
  ; CHECK: 5 ImageRead
  ; BACK: call {{.*}}read_imagei
  %b = call spir_func <4 x i32> @_Z17__spirv_ImageReadIDv4_i14ocl_image2d_roDv2_iET_T0_T1_(%In %in, <2 x i32> zeroinitializer)
  ; CHECK: 6 ImageRead {{.*}} 8192
  ; BACK: call {{.*}}read_imageui
  %c = call spir_func <4 x i32> @_Z24__spirv_ImageRead_Ruint414ocl_image2d_roDv2_i(%In %in, <2 x i32> zeroinitializer)
  ; CHECK: ImageWrite {{.*}} 8192
  ; BACK: call {{.*}}write_imageui
  call spir_func void @_Z18__spirv_ImageWriteI14ocl_image2d_woDv2_iDv4_jEvT_T0_T1_(%Out %out, <2 x i32> zeroinitializer, <4 x i32> %a)
  ; CHECK: SampledImage
  ; CHECK: ImageSampleExplicitLod {{.*}} 8194
  ; BACK: call {{.*}}read_imageui14ocl_image2d_ro11ocl_sampler
  %joined = call spir_func ptr addrspace(1) @_Z20__spirv_SampledImageI14ocl_image2d_roPvET0_T_11ocl_sampler(%In %in, target("spirv.Sampler") %s)
  %d = call spir_func <4 x i32> @_Z30__spirv_ImageSampleExplicitLodIPvDv4_jDv2_fET0_T_T1_if(ptr addrspace(1) %joined, <2 x float> zeroinitializer, i32 2, float 0.0)
  ret void
}

declare spir_func <4 x i32> @_Z17__spirv_ImageReadIDv4_j14ocl_image2d_roDv2_iET_T0_T1_(%In, <2 x i32>)
declare spir_func <4 x i32> @_Z17__spirv_ImageReadIDv4_i14ocl_image2d_roDv2_iET_T0_T1_(%In, <2 x i32>)
declare spir_func <4 x i32> @_Z24__spirv_ImageRead_Ruint414ocl_image2d_roDv2_i(%In, <2 x i32>)
declare spir_func void @_Z18__spirv_ImageWriteI14ocl_image2d_woDv2_iDv4_jEvT_T0_T1_(%Out, <2 x i32>, <4 x i32>)
declare spir_func ptr addrspace(1) @_Z20__spirv_SampledImageI14ocl_image2d_roPvET0_T_11ocl_sampler(%In, target("spirv.Sampler"))
declare spir_func <4 x i32> @_Z30__spirv_ImageSampleExplicitLodIPvDv4_jDv2_fET0_T_T1_if(ptr addrspace(1), <2 x float>, i32, float)
