; A call through a pointer does not know how its callee aligns a copy, so the
; pointer leads to a thunk that aligns it.
; RUN: %write(%s --spirv-ext=+SPV_INTEL_function_pointers) > /dev/null
; RUN: %read() | FileCheck %s
; CHECK: store ptr @callee.indirect,
; CHECK: call spir_func void @callee(ptr byval([4 x i32]) align 64
; CHECK: define linkonce_odr spir_func void @callee.indirect(ptr byval([4 x i32]) %
; CHECK-NEXT: [[ALIGNED:%.*]] = alloca [4 x i32], align 64
; CHECK-NEXT: call void @llvm.memcpy
; CHECK-NEXT: call spir_func void @callee(ptr byval([4 x i32]) align 64 [[ALIGNED]])
target triple = "spir64-unknown-unknown"

declare spir_func void @callee(ptr byval([4 x i32]) align 64)

define spir_func void @f(ptr %slot, ptr %value) {
  store ptr @callee, ptr %slot
  call spir_func void @callee(ptr byval([4 x i32]) align 64 %value)
  ret void
}
