; A destructor that is registered is called by a function in llvm.global_dtors.

; RUN: llvm-spirv-lower static-destructors %s | FileCheck %s
; CHECK: @llvm.global_dtors = {{.*}}@object.destroy
; CHECK-NOT: __cxa_atexit
; CHECK: define {{.*}}@object.destroy()
; CHECK: call void @destroy(ptr addrspace(1) @object)

target triple = "spir64"

@object = addrspace(1) global i32 0
declare i32 @__cxa_atexit(ptr, ptr addrspace(1), ptr)
declare void @destroy(ptr addrspace(1))

define void @construct() {
  call i32 @__cxa_atexit(ptr @destroy, ptr addrspace(1) @object, ptr null)
  ret void
}
