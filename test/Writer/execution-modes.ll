; A kernel's metadata becomes its execution modes.
; RUN: %write(%s) | FileCheck %s --implicit-check-not=" 18 3 3 3"

target triple = "spir64-unknown-unknown"

; CHECK: EntryPoint 6 [[#K:]] "k"
; CHECK-DAG: ExecutionMode [[#K]] 17 8 4 1
; CHECK-DAG: ExecutionMode [[#HINTED:]] 18 2 2 2
; CHECK-DAG: ExecutionMode [[#K]] 30 262149
; CHECK-DAG: ExecutionMode [[#K]] 35 16
; CHECK-DAG: ExecutionMode [[#K]] 4459 32
; CHECK-DAG: ExecutionMode [[#K]] 4459 64
define spir_kernel void @k() !reqd_work_group_size !{i32 8, i32 4, i32 1} !work_group_size_hint !{i32 3, i32 3, i32 3}
    !vec_type_hint !{<4 x float> poison, i32 0} !intel_reqd_sub_group_size !{i32 16} {
  ret void
}

; A kernel may have only one work-group size, so a hint is written if none is required.
define spir_kernel void @hinted() !work_group_size_hint !{i32 2, i32 2, i32 2} {
  ret void
}

!spirv.ExecutionMode = !{!0, !1}
!0 = !{ptr @k, i32 4459, i32 32}
!1 = !{ptr @k, i32 4459, i32 64}
