; Each of four work-items has its own thread-local variables, which start from their initializers.

; RUN: %execute(%s) 0 | FileCheck %s --match-full-lines
; CHECK: out: 17 19 1b 1d

target datalayout = "e-i64:64"
target triple = "spir64"

@count = thread_local global i32 3
@pair = internal thread_local global [2 x i32] [i32 10, i32 20]

declare spir_func i64 @__spirv_BuiltInLocalInvocationId(i32)
declare spir_func void @__spirv_ControlBarrier(i32, i32, i32) convergent

define spir_func void @add(i32 %n) {
  %place = call ptr @llvm.threadlocal.address.p0(ptr @count)
  %old = load i32, ptr %place
  %new = add i32 %old, %n
  store i32 %new, ptr %place
  ret void
}

define internal spir_func void @add_twice(i32 %n) {
  call spir_func void @add(i32 %n)
  call spir_func void @add(i32 %n)
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) !reqd_work_group_size !{i32 4, i32 1, i32 1} {
  %id = call spir_func i64 @__spirv_BuiltInLocalInvocationId(i32 0)
  %n = trunc i64 %id to i32
  call spir_func void @add_twice(i32 %n)
  call spir_func void @__spirv_ControlBarrier(i32 2, i32 2, i32 784)
  %count = load i32, ptr @count
  %twenty = load i32, ptr getelementptr (i32, ptr @pair, i64 1)
  %sum = add i32 %count, %twenty
  %place = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %sum, ptr addrspace(1) %place
  ret void
}
