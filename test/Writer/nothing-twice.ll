; Equal samplers and fills are written once, and what only a dropped assumption used is not written.
; RUN: %write(%s) | FileCheck %s --implicit-check-not=ConstantSampler --implicit-check-not=Variable \
; RUN:   --implicit-check-not=LessThan --implicit-check-not=IMul
; RUN: %read() | FileCheck %s --check-prefix=BACK --implicit-check-not=alloca

target triple = "spir64"

declare spir_func target("spirv.Sampler") @__translate_sampler_initializer(i32)
declare spir_func void @use(target("spirv.Sampler"))

; CHECK: ConstantSampler
; CHECK: Variable
; CHECK-COUNT-2: CopyMemorySized
; BACK: call void @llvm.memset.p1.i64(ptr addrspace(1) align 4 %p, i8 7, i64 24, i1 false)
; BACK: call void @llvm.memset.p1.i64(ptr addrspace(1) align 4 %q, i8 7, i64 24, i1 false)
define spir_kernel void @k(ptr addrspace(1) %p, ptr addrspace(1) %q, i32 %n) {
  %a = call spir_func target("spirv.Sampler") @__translate_sampler_initializer(i32 18)
  call spir_func void @use(target("spirv.Sampler") %a)
  %b = call spir_func target("spirv.Sampler") @__translate_sampler_initializer(i32 18)
  call spir_func void @use(target("spirv.Sampler") %b)
  call void @llvm.memset.p1.i64(ptr addrspace(1) align 4 %p, i8 7, i64 24, i1 false)
  call void @llvm.memset.p1.i64(ptr addrspace(1) align 4 %q, i8 7, i64 24, i1 false)
  %square = mul i32 %n, %n
  %small = icmp ult i32 %square, 100
  call void @llvm.assume(i1 %small)
  ret void
}
