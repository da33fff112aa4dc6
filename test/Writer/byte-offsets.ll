; A step in bytes becomes indices where it leads to an element or a member.
; RUN: %write(%s) > /dev/null
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=OpBitcast

target triple = "spir64"

%pair = type { i32, [3 x float] }

; CHECK-LABEL: OpFunction
; CHECK: %next = OpInBoundsPtrAccessChain %_ptr_CrossWorkgroup_float %p %ulong_3{{$}}
; CHECK: %back = OpPtrAccessChain %_ptr_CrossWorkgroup_float %p %ulong_18446744073709551614{{$}}
define spir_kernel void @elements(ptr addrspace(1) %p) {
  %next = getelementptr inbounds i8, ptr addrspace(1) %p, i64 12
  %x = load float, ptr addrspace(1) %next
  %back = getelementptr i8, ptr addrspace(1) %p, i64 -8
  store float %x, ptr addrspace(1) %back
  ret void
}

; CHECK: %last = OpInBoundsPtrAccessChain %_ptr_Function_float %slot %ulong_0 %uint_1 %uint_2{{$}}
define spir_kernel void @members() {
  %slot = alloca %pair
  %last = getelementptr inbounds i8, ptr %slot, i64 12
  store volatile float 1.0, ptr %last
  ret void
}

; A pointer that carries a decoration keeps the type that it is passed with.
; CHECK: OpBitcast %_ptr_CrossWorkgroup_uchar %r
; CHECK-NEXT: %marked = OpPtrAccessChain %_ptr_CrossWorkgroup_uchar
; CHECK-NEXT: OpFunctionCall %void %take %marked
define spir_kernel void @decorated(ptr addrspace(1) %r) {
  store i32 1, ptr addrspace(1) %r
  %marked = getelementptr i8, ptr addrspace(1) %r, i64 4, !spirv.Decorations !{!{i32 44, i32 4}}
  call spir_func void @take(ptr addrspace(1) %marked)
  ret void
}

declare spir_func void @take(ptr addrspace(1))

; Six bytes lead into the middle of an int, so this one does go by bytes.
; CHECK: %[[BYTES:.*]] = OpBitcast %_ptr_CrossWorkgroup_uchar %q
; CHECK: %odd = OpPtrAccessChain %_ptr_CrossWorkgroup_uchar %[[BYTES]] %ulong_6{{$}}
; CHECK: OpBitcast %_ptr_CrossWorkgroup_uint %odd
define spir_kernel void @unaligned(ptr addrspace(1) %q) {
  store i32 1, ptr addrspace(1) %q
  %odd = getelementptr i8, ptr addrspace(1) %q, i64 6
  store i32 2, ptr addrspace(1) %odd, align 2
  ret void
}
