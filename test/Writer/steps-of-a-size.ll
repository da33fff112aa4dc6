; Since LLVM 23, the optimiser leaves of an element's type only its size. The pointer still gets the type, with no cast.

; RUN: %write(%s) > /dev/null
; RUN: spirv-dis %t.spv | FileCheck %s
; RUN: %read() > /dev/null

target triple = "spir64"

; CHECK: %floats = OpFunctionParameter %_ptr_CrossWorkgroup_float
; CHECK-NEXT: %table = OpFunctionParameter %_ptr_CrossWorkgroup__ptr_CrossWorkgroup_float
; CHECK-NOT: OpBitcast
; CHECK: %from = OpInBoundsPtrAccessChain %_ptr_CrossWorkgroup_float %floats %i
; CHECK-NOT: OpBitcast
; CHECK: OpFunctionEnd
define spir_kernel void @same(ptr addrspace(1) %floats, ptr addrspace(1) %table, i64 %i) {
  %from = getelementptr inbounds [4 x i8], ptr addrspace(1) %floats, i64 %i
  %x = load float, ptr addrspace(1) %from
  %entry = getelementptr inbounds [8 x i8], ptr addrspace(1) %table, i64 %i
  %to = load ptr addrspace(1), ptr addrspace(1) %entry
  store float %x, ptr addrspace(1) %to
  ret void
}

; A step of another size than the pointee's stays in bytes.
; CHECK: %third = OpPtrAccessChain %_ptr_CrossWorkgroup__arr_uchar_{{u[a-z]+}}_12
define spir_kernel void @other(ptr addrspace(1) %p, i64 %n) {
  %third = getelementptr [12 x i8], ptr addrspace(1) %p, i64 %n
  store float 0.0, ptr addrspace(1) %third
  ret void
}
