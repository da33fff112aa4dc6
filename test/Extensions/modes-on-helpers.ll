; Only an entry point has execution modes, whatever a helper carries.
; RUN: %write(%s --spirv-ext=+all) | FileCheck %s --implicit-check-not=ExecutionMode

; CHECK: EntryPoint 6 [[#KERNEL:]] "kernel"
; CHECK: ExecutionMode [[#KERNEL]] 17 1 2 3

target triple = "spir64"

define spir_func void @helper() !reqd_work_group_size !0 !intel_reqd_sub_group_size !1 !num_simd_work_items !1
    !ip_interface !{!"csr"} !RegisterAllocMode !1 {
  ret void
}

define spir_kernel void @kernel() !reqd_work_group_size !0 {
  call spir_func void @helper()
  ret void
}

!spirv.ExecutionMode = !{!2}
!0 = !{i32 1, i32 2, i32 3}
!1 = !{i32 8}
!2 = !{ptr @helper, i32 31}
