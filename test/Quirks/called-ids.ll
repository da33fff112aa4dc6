; In another language than OpenCL's, each function between a kernel and a work-item's id is to be inlined.

; RUN: llvm-spirv-lower called-ids %s | FileCheck %s
; RUN: llvm-spirv %s --spirv-disable-quirk=called-ids -s -S -o - | FileCheck %s --check-prefix=OFF
; CHECK: define internal i64 @id() [[INLINED:#[0-9]]]
; CHECK: define internal void @other() [[KEPT:#[0-9]]]
; CHECK-DAG: attributes [[INLINED]] = { alwaysinline }
; CHECK-DAG: attributes [[KEPT]] = { noinline }
; OFF-NOT: alwaysinline
; OFF: attributes #0 = { noinline }
; OFF-NOT: alwaysinline

target triple = "spirv64"

declare i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32)

define internal i64 @id() noinline {
  %id = call i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32 0)
  ret i64 %id
}
define internal void @other() noinline {
  ret void
}
define spir_kernel void @k() {
  call i64 @id()
  call void @other()
  ret void
}
