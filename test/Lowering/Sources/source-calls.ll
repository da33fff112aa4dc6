; Calls to the intrinsics and libraries of other sources become builtins, if they have the right types.

; RUN: llvm-spirv-lower source-calls %s | FileCheck %s
; RUN: %write(%s) > /dev/null

target triple = "spirv64"

; CHECK-LABEL: @ids(
; CHECK: @_Z32__spirv_BuiltInLocalInvocationIdi(i32 1)
; CHECK: @_Z26__spirv_BuiltInWorkgroupIdi(i32 2)
; CHECK: @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 776)
; CHECK: [[EXISTS:%.*]] = icmp ult i32 %dimension, 3
; CHECK: [[SIZE:%.*]] = call spir_func i64 @_Z28__spirv_BuiltInWorkgroupSizei(
; CHECK: select i1 [[EXISTS]], i64 [[SIZE]], i64 1
define i64 @ids(i32 %dimension) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
  %block = call i32 @llvm.amdgcn.workgroup.id.z()
  call void @llvm.amdgcn.s.barrier()
  %size = call i64 @__ockl_get_local_size(i32 %dimension)
  ret i64 %size
}

; The sizes in x and y, as one load. Then a field that is chosen at run time.
; CHECK-LABEL: @launch(
; CHECK: @_Z28__spirv_BuiltInWorkgroupSizei(i32 0)
; CHECK: @_Z28__spirv_BuiltInWorkgroupSizei(i32 1)
; CHECK: shl i32 {{.*}}, 16
; CHECK: @_Z25__spirv_BuiltInGlobalSizei(i32 2)
; CHECK: store
; CHECK: %chosen = load i32
define i32 @launch(i64 %offset) {
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %field = getelementptr i8, ptr addrspace(4) %hidden, i64 12
  %sizes = load i32, ptr addrspace(4) %field
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %any = getelementptr i8, ptr addrspace(4) %packet, i64 %offset
  %chosen = load i32, ptr addrspace(4) %any
  %sum = add i32 %sizes, %chosen
  ret i32 %sum
}

; CHECK-LABEL: @math(
; CHECK: %a = call spir_func float @_Z17__spirv_ocl_hypotff(
; CHECK: %b = call spir_func float @_Z22__spirv_ocl_native_sinf(
; CHECK: %c = call spir_func float @_Z16__spirv_ocl_erfcf(
; CHECK: %inexact = call float @__nv_erfinvf(
; CHECK: %mistyped = call float @cbrt(
; CHECK: %own = call float @tgammaf(
; CHECK: %d = call spir_func i32 @_Z{{.*}}__spirv_ConvertFToS_Rint_sat_rtnf(
define i32 @math(float %x) {
  %a = call float @hypotf(float %x, float %x)
  %b = call float @__nv_fast_sinf(float %a)
  %c = call float @__ocml_erfc_f32(float %b)
  %inexact = call float @__nv_erfinvf(float %c)
  %mistyped = call float @cbrt(float %inexact)
  %own = call float @tgammaf(float %mistyped)
  %d = call i32 @__nv_float2int_rd(float %own)
  ret i32 %d
}

; CHECK-LABEL: @older_hip(
; CHECK-NEXT: call void @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32 3, i32 5, i32 2)
; CHECK-NEXT: ret i64 0
define i64 @older_hip() {
  call void @__atomic_work_item_fence(i32 0, i32 5, i32 2)
  %stream = call i64 @__ockl_fprintf_stderr_begin()
  ret i64 %stream
}

; CHECK: define spir_kernel void @with_warps() !intel_reqd_sub_group_size [[WARP:![0-9]+]]
; CHECK: define spir_kernel void @with_waves() {{.*}}!intel_reqd_sub_group_size [[WAVE:![0-9]+]]
; CHECK: define spir_kernel void @with_neither() {
; CHECK-DAG: [[WARP]] = !{i32 32}
; CHECK-DAG: [[WAVE]] = !{i32 64}
define i32 @lane() {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  ret i32 %lane
}
define spir_kernel void @with_warps() {
  %lane = call i32 @lane()
  ret void
}
define spir_kernel void @with_waves() "target-cpu"="gfx90a" {
  %lane = call i32 @__ockl_lane_u32()
  ret void
}
define spir_kernel void @with_neither() {
  ret void
}

declare void @__atomic_work_item_fence(i32, i32, i32)
declare i64 @__ockl_fprintf_stderr_begin()
declare i64 @__ockl_get_local_size(i32)
declare i32 @__ockl_lane_u32()
declare float @hypotf(float, float)
declare float @__nv_fast_sinf(float)
declare float @__ocml_erfc_f32(float)
declare float @__nv_erfinvf(float)
declare float @cbrt(float)
declare float @tgammaf(float) nobuiltin
declare i32 @__nv_float2int_rd(float)
