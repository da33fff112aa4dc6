; A kernel's parameter keeps the size that the host gives it.

; RUN: %write(%s) > %t.spt
; RUN: %read() | FileCheck %s
; CHECK-DAG: [[WIDE:%[a-z.0-9]+]] = type { [2 x i64] }
; CHECK-DAG: [[HELD:%[a-z.0-9]+]] = type { [3 x i32] }
; CHECK: @k(i32 %narrow, ptr byval([[WIDE]]){{.*}} %wide, ptr byval([[HELD]]) align 4 %held,
; CHECK: and i32 %narrow, 16777215

; RUN: llvm-spirv-lower kernel-parameters %s | FileCheck %s --check-prefix=ALONE
; ALONE: define spir_kernel void @k(i32 %narrow, ptr byval(
; ALONE: trunc i32 %narrow to i24

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_kernel void @k(i24 %narrow, i128 %wide, ptr byval({ i8, [2 x i24] }) %held, ptr addrspace(1) %out) {
  %extended = zext i24 %narrow to i128
  %sum = add i128 %extended, %wide
  store i128 %sum, ptr addrspace(1) %out
  ret void
}
