; A type or an update is rewritten only if its extension is not allowed.

; RUN: %write(%s) | FileCheck %s --check-prefix=CORE --implicit-check-not=Extension
; RUN: llvm-spirv %s -spirv-text -o - --spirv-ext=+SPV_INTEL_arbitrary_precision_integers,+SPV_INTEL_vector_compute,+SPV_EXT_shader_atomic_float_add | FileCheck %s

; CORE: BitwiseAnd
; CORE: AtomicCompareExchange
; CHECK-DAG: TypeInt [[#I24:]] 24 0
; CHECK-DAG: TypeVector [[#V5:]] [[#I24]] 5
; CHECK: IAdd [[#V5]]
; CHECK: AtomicFAddEXT

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_func <5 x i24> @f(<5 x i24> %v, ptr addrspace(1) %p) {
  %sum = add <5 x i24> %v, %v
  %old = atomicrmw fadd ptr addrspace(1) %p, float 1.0 monotonic
  ret <5 x i24> %sum
}
