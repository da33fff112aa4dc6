; SPIR-V has more types for an instruction than OpenCL C has for its function.
; The reader converts, or goes lane by lane, or keeps the instruction's name.
; RUN: %write(%s) > /dev/null
; RUN: %read(--spirv-target-env=CL2.0) | FileCheck %s
target triple = "spir64-unknown-unknown"

%volume = type target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0)

declare <2 x float> @__spirv_GroupFAdd(i32, i32, <2 x float>)
declare i8 @__spirv_GroupSMin(i32, i32, i8)
declare i1 @__spirv_GroupNonUniformShuffle(i32, i1, i32)
declare i1 @__spirv_GroupNonUniformAllEqual(i32, <2 x float>)
declare i64 @__spirv_GroupNonUniformBallotFindLSB(i32, <4 x i32>)
declare <4 x float> @__spirv_ImageRead(%volume, <3 x i32>)

define spir_func void @f(<2 x float> %pair, i8 %byte, i1 %flag, <4 x i32> %ballot, %volume %image, <3 x i32> %at) {
; CHECK-COUNT-2: call spir_func float @_Z21work_group_reduce_addf(
  call <2 x float> @__spirv_GroupFAdd(i32 2, i32 0, <2 x float> %pair)
; CHECK: sext i8 %byte to i32
; CHECK-NEXT: call spir_func i32 @_Z21work_group_reduce_mini(
  call i8 @__spirv_GroupSMin(i32 2, i32 0, i8 %byte)
; An int's identity is not a char's.
; CHECK: call spir_func i8 @_Z17__spirv_GroupSMiniic(
  call i8 @__spirv_GroupSMin(i32 2, i32 2, i8 %byte)
; CHECK: call spir_func i8 @_Z28sub_group_scan_exclusive_minc(
  call i8 @__spirv_GroupSMin(i32 3, i32 2, i8 %byte)
; CHECK: call spir_func i32 @_Z17sub_group_shuffleij(
  call i1 @__spirv_GroupNonUniformShuffle(i32 3, i1 %flag, i32 0)
; CHECK-COUNT-2: call spir_func i32 @_Z31sub_group_non_uniform_all_equalf(
; CHECK: and i1
  call i1 @__spirv_GroupNonUniformAllEqual(i32 3, <2 x float> %pair)
; CHECK: call spir_func i32 @_Z25sub_group_ballot_find_lsbDv4_j(
  call i64 @__spirv_GroupNonUniformBallotFindLSB(i32 3, <4 x i32> %ballot)
; CHECK: call spir_func <4 x float> @_Z11read_imagef14ocl_image3d_roDv4_i(
  call <4 x float> @__spirv_ImageRead(%volume %image, <3 x i32> %at)
  ret void
}
