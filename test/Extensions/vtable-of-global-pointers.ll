; With function pointers allowed, a vtable as clang writes it stays a table of addresses.

; RUN: llvm-spirv --spirv-ext=+SPV_INTEL_function_pointers %s -o %t.spv && spirv-val %t.spv
; RUN: %read() | FileCheck %s
; CHECK: @methods = {{.*}}[ptr addrspace(1) null, ptr addrspace(1) addrspacecast (ptr @area to ptr addrspace(1))]
; CHECK: call spir_func {{.*}}float %{{.*}}(float 2.0

target datalayout = "e-i64:64"
target triple = "spirv64"

@methods = internal addrspace(1) constant [2 x ptr addrspace(1)] [ptr addrspace(1) null, ptr addrspace(1) addrspacecast (ptr @area to ptr addrspace(1))]

define internal spir_func float @area(float %side) {
  %r = fmul float %side, %side
  ret float %r
}

define spir_kernel void @measure(ptr addrspace(1) %out, i64 %index) {
  %slot = getelementptr ptr addrspace(1), ptr addrspace(1) @methods, i64 %index
  %method = load ptr addrspace(1), ptr addrspace(1) %slot
  %r = call spir_func addrspace(1) float %method(float 2.0)
  store float %r, ptr addrspace(1) %out
  ret void
}
