; A pointer is cast to a type once, in the block that defines it.
; RUN: %write(%s) > /dev/null
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=OpBitcast

target triple = "spir64"

; CHECK: %entry = OpLabel
; CHECK: %at = OpPtrAccessChain
; CHECK: %[[SHORT:.*]] = OpBitcast %_ptr_CrossWorkgroup_ushort %at
; CHECK-NEXT: OpBranchConditional
; CHECK: OpStore %[[SHORT]] %ushort_1
; CHECK: OpStore %[[SHORT]] %ushort_2
; CHECK: OpStore %[[SHORT]] %ushort_3
define spir_kernel void @k(ptr addrspace(1) %p, i64 %i) {
entry:
  %at = getelementptr i32, ptr addrspace(1) %p, i64 %i
  %first = icmp eq i64 %i, 0
  br i1 %first, label %then, label %else
then:
  store i16 1, ptr addrspace(1) %at
  br label %end
else:
  store i16 2, ptr addrspace(1) %at
  br label %end
end:
  store i16 3, ptr addrspace(1) %at
  ret void
}
