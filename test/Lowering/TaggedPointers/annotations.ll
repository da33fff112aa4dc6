; An annotation is a hint, and one that has a generic pointer goes with those pointers.

; RUN: llvm-spirv %s --spirv-device=opencl1.2 -s -S -o - | FileCheck %s --implicit-check-not="call "
; CHECK: store i32 %x, ptr addrspace(1) %out

target triple = "spir64"

@text = private addrspace(4) constant [2 x i8] c"a\00", section "llvm.metadata"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %any = addrspacecast ptr addrspace(1) %out to ptr addrspace(4)
  %y = call i32 @llvm.annotation.i32.p4(i32 %x, ptr addrspace(4) @text, ptr addrspace(4) @text, i32 1)
  %p = call ptr addrspace(4) @llvm.ptr.annotation.p4.p4(ptr addrspace(4) %any, ptr addrspace(4) @text, ptr addrspace(4) @text, i32 2, ptr addrspace(4) null)
  store i32 %y, ptr addrspace(4) %p
  ret void
}
