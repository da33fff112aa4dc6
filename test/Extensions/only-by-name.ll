; Drivers refuse a module with an extension that is newer than they are. One that core SPIR-V can do without is written
; only if it is named, and not for +all.
; RUN: %write(%s --spirv-ext=+all) | FileCheck %s --check-prefix=ALL --implicit-check-not=float_controls2 \
; RUN:   --implicit-check-not=poison_freeze --implicit-check-not=fp16_vector --implicit-check-not=weak_linkage \
; RUN:   --implicit-check-not=SPV_KHR_abort --implicit-check-not=long_vector --implicit-check-not=rounded_divide
; RUN: %write(%s --spirv-ext=+SPV_KHR_poison_freeze,+SPV_KHR_float_controls2,+SPV_NV_shader_atomic_fp16_vector,+all) \
; RUN:   | FileCheck %s --check-prefix=NAMED
target triple = "spir64"

; 31 is ContractionOff, and 6028 FPFastMathDefault.
; ALL: ExecutionMode [[#]] 31
; NAMED-NOT: ExecutionMode [[#]] 31
; NAMED: ExecutionModeId [[#]] 6028
; NAMED: PoisonKHR [[#]] [[#POISON:]]
; NAMED-NEXT: FreezeKHR [[#]] [[#]] [[#POISON]]
; NAMED: AtomicFAddEXT
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %halves, float %x, <2 x half> %h) {
  %any = freeze float poison
  %sum = fadd float %any, %x
  %product = fmul contract float %sum, %x
  store float %product, ptr addrspace(1) %out
  %old = atomicrmw fadd ptr addrspace(1) %halves, <2 x half> %h monotonic
  ret void
}

; The tests of these extensions name them.
define weak spir_func float @others(ptr %p, i1 %fails) strictfp {
  br i1 %fails, label %fail, label %done
fail:
  call void @llvm.trap() strictfp
  unreachable
done:
  %v = load <5 x float>, ptr %p
  %x = extractelement <5 x float> %v, i32 4
  %root = call float @llvm.experimental.constrained.sqrt.f32(float %x, metadata !"round.upward", metadata !"fpexcept.ignore") strictfp
  ret float %root
}
