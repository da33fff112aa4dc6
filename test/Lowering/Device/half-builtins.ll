; Without cl_khr_fp16, a builtin computes on floats, and moves a half as its bits. Any other is refused.

; RUN: llvm-spirv-lower half-builtins %s %S/Inputs/small.json | FileCheck %s
; RUN: %write(%s --spirv-device=%S/Inputs/small.json) | not grep -w Float16
; RUN: sed 's/^;PRINT//' %s | %status(26) llvm-spirv --spirv-device=%S/Inputs/small.json -o %t.spv 2>&1 \
; RUN:   | grep "a half that '.*printf.*' takes or gives needs cl_khr_fp16"

target triple = "spir64"

declare half @__spirv_ocl_exp(half)
declare half @__spirv_GroupNonUniformShuffle(i32, half, i32)
declare i32 @__spirv_ocl_printf(ptr addrspace(2), ...)

; CHECK:      [[WIDE:%.*]] = fpext half %x to float
; CHECK-NEXT: [[POWER:%.*]] = call spir_func float @_Z15__spirv_ocl_expf(float [[WIDE]])
; CHECK-NEXT: %power = fptrunc float [[POWER]] to half
; CHECK-NEXT: [[BITS:%.*]] = bitcast half %power to i16
; CHECK-NEXT: zext i16 [[BITS]] to i32
; CHECK-NEXT: call spir_func i32 @{{.*}}GroupNonUniformShuffle
define spir_kernel void @k(ptr addrspace(1) %out, half %x, ptr addrspace(2) %format) {
  %power = call half @__spirv_ocl_exp(half %x)
  %other = call half @__spirv_GroupNonUniformShuffle(i32 3, half %power, i32 1)
  store half %other, ptr addrspace(1) %out
;PRINT call i32 (ptr addrspace(2), ...) @__spirv_ocl_printf(ptr addrspace(2) %format, half %x)
  ret void
}
