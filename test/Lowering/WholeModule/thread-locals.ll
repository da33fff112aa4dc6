; A kernel allocates the thread-local variables, and hands their addresses down.

; RUN: llvm-spirv-lower thread-locals %s | FileCheck %s
; CHECK-NOT: @count
; CHECK: define internal void @reset(ptr [[FRAME:%.*]])
; CHECK: getelementptr {{.*}} ptr [[FRAME]]
; CHECK: define spir_kernel void @k()
; CHECK: store i32 5, ptr
; CHECK: call void @reset(ptr %thread_locals)

target triple = "spir64"

@count = internal thread_local global i32 5

define internal void @reset() {
  store i32 0, ptr @count
  ret void
}
define spir_kernel void @k() {
  call void @reset()
  ret void
}
