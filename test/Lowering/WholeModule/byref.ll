; The host gives the bytes of a kernel's byref argument, whichever address space its pointer has.

; RUN: llvm-spirv %s -o %t.spv && spirv-val %t.spv
; RUN: %read() | FileCheck %s
; CHECK: define spir_kernel void @k(ptr byval(%range) align 8 %a, ptr byval(%range) {{.*}}%b,
; CHECK-SAME: ptr byval(%{{.*}}) {{.*}}%c, ptr byval(%range) {{.*}}%d)

target datalayout = "e-i64:64"
target triple = "spir64"

%range = type { i64, i16 }

declare spir_func void @use(ptr addrspace(4))

define spir_kernel void @k(ptr addrspace(2) byref(%range) align 8 %a, ptr addrspace(4) byref(%range) %b,
                           ptr addrspace(1) byref([3 x i32]) %c, ptr byref(%range) %d) {
  %generic = addrspacecast ptr addrspace(2) %a to ptr addrspace(4)
  call spir_func void @use(ptr addrspace(4) %generic)
  call spir_func void @use(ptr addrspace(4) %b)
  %last = getelementptr i32, ptr addrspace(1) %c, i64 2
  %copy = alloca i32
  call void @llvm.memcpy.p0.p1.i64(ptr %copy, ptr addrspace(1) %last, i64 4, i1 false)
  %first = load volatile i64, ptr %d
  ret void
}
