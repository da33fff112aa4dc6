; printf's format is copied to constant memory.

; RUN: llvm-spirv-lower printf %s | FileCheck %s
; CHECK: @format.constant = private unnamed_addr addrspace(2) constant
; CHECK: call {{.*}}__spirv_ocl_printf{{.*}}(ptr addrspace(2) @format.constant)

target triple = "spir64"

@format = private addrspace(1) constant [2 x i8] c"a\00"
declare i32 @printf(ptr addrspace(1), ...)

define spir_kernel void @k() {
  call i32 (ptr addrspace(1), ...) @printf(ptr addrspace(1) @format)
  ret void
}
