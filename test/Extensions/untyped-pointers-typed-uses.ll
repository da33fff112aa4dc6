; What spirv-val refuses with an untyped pointer, or with a pointer as a base type.

; RUN: %write(%s --spirv-ext=+SPV_KHR_untyped_pointers) > /dev/null
; RUN: %read() | FileCheck %s
; CHECK: @used = {{.*}}@table
; CHECK: call void @llvm.lifetime.start
; CHECK: getelementptr i64, ptr addrspace(1) {{.*}}, i64 2
; CHECK: call {{.*}}@_Z6vload4mPU3AS1Kf(
; CHECK: call {{.*}}@_Z12vstore_half4

target triple = "spir64"

@table = addrspace(1) global [2 x i32] zeroinitializer
@used = addrspace(1) global [1 x ptr addrspace(4)]
  [ptr addrspace(4) addrspacecast (ptr addrspace(1) @table to ptr addrspace(4))]

define spir_kernel void @k(ptr addrspace(1) %p) {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(i64 4, ptr %slot)
  %third = getelementptr ptr, ptr addrspace(1) %p, i64 2
  %v = call spir_func <4 x float> @_Z6vload4mPU3AS1Kf(i64 0, ptr addrspace(1) %third)
  call spir_func void @_Z12vstore_half4Dv4_fmPU3AS1Dh(<4 x float> %v, i64 0, ptr addrspace(1) %p)
  ret void
}

declare void @llvm.lifetime.start.p0(i64, ptr)
declare spir_func <4 x float> @_Z6vload4mPU3AS1Kf(i64, ptr addrspace(1))
declare spir_func void @_Z12vstore_half4Dv4_fmPU3AS1Dh(<4 x float>, i64, ptr addrspace(1))

!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
