; An atomic builtin on the stack is plain accesses.

; RUN: llvm-spirv-lower unshared-atomics %s | FileCheck %s
; CHECK: %old = load i32, ptr %slot
; CHECK-NEXT: [[NEW:%.*]] = add i32 %old, %n
; CHECK-NEXT: store i32 [[NEW]], ptr %slot

target triple = "spir64"

declare i32 @_Z18__spirv_AtomicIAddPiiii(ptr, i32, i32, i32)

define i32 @f(i32 %n) {
  %slot = alloca i32
  %old = call i32 @_Z18__spirv_AtomicIAddPiiii(ptr %slot, i32 2, i32 0, i32 %n)
  ret i32 %old
}
