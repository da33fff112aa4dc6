; Only a function whose address is taken is in the code address space.
; RUN: %write(%s --spirv-ext=+SPV_INTEL_function_pointers) | FileCheck %s
; RUN: %read(--spirv-emit-function-ptr-addr-space) | FileCheck %s --check-prefix=BACK

; CHECK: Name [[#TARGET:]] "target"
; CHECK: ConstantFunctionPointerINTEL [[#]] [[#]] [[#TARGET]]
; CHECK: FunctionPointerCallINTEL

; BACK: @target(i32 %x) addrspace(9)
; BACK: @apply(ptr addrspace(9) %f) #
; BACK: call spir_func addrspace(9) i32 %f(i32 1)
; BACK: call spir_func i32 @apply(ptr addrspace(9) @target)

target triple = "spir64"

@other_name = internal alias i32 (i32), ptr @target

define spir_func i32 @target(i32 %x) {
  ret i32 %x
}

define internal spir_func i32 @apply(ptr %f) {
  %y = call spir_func i32 %f(i32 1)
  ret i32 %y
}

define spir_func i32 @f() {
  %y = call spir_func i32 @apply(ptr @other_name)
  ret i32 %y
}
