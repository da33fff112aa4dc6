; A function that flushes denormal inputs does so in code, where it can matter.

; RUN: llvm-spirv-lower denormals %s | FileCheck %s --check-prefixes=CHECK,ALL
; In bitcode, LLVM 23 gives the attribute its new form.
; RUN: llvm-as < %s | llvm-dis -o %t.ll && llvm-spirv-lower denormals %t.ll | FileCheck %s --check-prefixes=CHECK,ALL
; RUN: %write(%s) > %t.spt

; In OpenCL C only the comparisons pay for it.
; RUN: sed 's/^;opencl //' %s > %t.ll
; RUN: llvm-spirv-lower denormals %t.ll | FileCheck %s --check-prefixes=CHECK,OPENCL

target datalayout = "e-i64:64"
target triple = "spir64"

; CHECK-LABEL: @with_zero(
; CHECK:      [[FLUSHED:%.*]] = bitcast <2 x i32> %{{.*}} to <2 x float>
; CHECK-NEXT: fcmp oeq <2 x float> [[FLUSHED]], zeroinitializer
define spir_func <2 x i1> @with_zero(<2 x float> %x) #0 {
  %r = fcmp oeq <2 x float> %x, zeroinitializer
  ret <2 x i1> %r
}

; CHECK-LABEL: @root(
; ALL:         [[FLUSHED:%.*]] = bitcast i32 %{{.*}} to float
; ALL-NEXT:    @llvm.sqrt.f32(float [[FLUSHED]])
; OPENCL-NEXT: @llvm.sqrt.f32(float %x)
define spir_func float @root(float %x) #0 {
  %r = call float @llvm.sqrt(float %x)
  ret float %r
}

; CHECK-LABEL: @unchanged(
; CHECK-NOT: bitcast
define spir_func i1 @unchanged(float %x, double %d) #0 {
  %size = call float @llvm.fabs(float %x)
  %small = fcmp olt float %size, 1.0
  %zero = fcmp oeq double %d, 0.0
  %r = and i1 %small, %zero
  ret i1 %r
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }

;opencl !opencl.ocl.version = !{!0}
;opencl !0 = !{i32 1, i32 2}
