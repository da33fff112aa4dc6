; The metadata of FPGA kernels is a hint: it comes back with the extensions, and is dropped without them.
; RUN: %write(%s --spirv-ext=+all) | FileCheck %s
; RUN: %read() | FileCheck %s --check-prefix=BACK
; RUN: %write(%s) | FileCheck %s --check-prefix=DROPPED --implicit-check-not=INTEL --implicit-check-not=ExecutionMode

; CHECK-DAG: ExecutionMode [[#K:]] 5894 2
; CHECK-DAG: ExecutionMode [[#K]] 5896 4
; CHECK-DAG: ExecutionMode [[#K]] 5903 450
; CHECK-DAG: ExecutionMode [[#K]] 6154 1
; CHECK-DAG: Decorate [[#K]] InitiationIntervalINTEL 3
; CHECK-DAG: Decorate [[#K]] MathOpDSPModeINTEL 1 0
; CHECK-DAG: Decorate [[#]] BufferLocationINTEL 7

; BACK: define spir_kernel void @k(
; BACK-DAG: !max_global_work_dim ![[#DIMENSIONS:]]
; BACK-DAG: !num_simd_work_items ![[#LANES:]]
; BACK-DAG: !scheduler_target_fmax_mhz ![[#CLOCK:]]
; BACK-DAG: !ip_interface ![[#INTERFACE:]]
; BACK-DAG: !initiation_interval ![[#INTERVAL:]]
; BACK-DAG: !kernel_arg_buffer_location ![[#LOCATIONS:]]
; BACK-DAG: ![[#DIMENSIONS]] = !{i32 2}
; BACK-DAG: ![[#LANES]] = !{i32 4}
; BACK-DAG: ![[#CLOCK]] = !{i32 450}
; BACK-DAG: ![[#INTERFACE]] = !{!"streaming", !"stall_free_return"}
; BACK-DAG: ![[#INTERVAL]] = !{i32 3}
; BACK-DAG: ![[#LOCATIONS]] = !{i32 7, i32 -1}

; DROPPED: EntryPoint 6 [[#]] "k"

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %p, i32 %n)
    !max_global_work_dim !{i32 2} !num_simd_work_items !{i32 4} !scheduler_target_fmax_mhz !{i32 450}
    !ip_interface !{!"streaming", !"stall_free_return"} !initiation_interval !{i32 3} !prefer_dsp !{i32 1}
    !kernel_arg_buffer_location !{i32 7, i32 -1} {
  ret void
}
