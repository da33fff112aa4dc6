; LLVM aligns a large variable to 16 bytes unless told otherwise, and its loads may count on that.

; RUN: %write(%s) > %t.spt
; RUN: %read() | FileCheck %s
; CHECK: @plain = {{.*}}, align 16
; CHECK: @retyped = {{.*}}, align 16
; CHECK: @copied = {{.*}}, align 16

target datalayout = "e-i64:64"
target triple = "spir64"

@plain = addrspace(1) global [64 x i8] zeroinitializer
@retyped = addrspace(1) global [64 x i7] zeroinitializer
@copied = private constant [64 x i8] zeroinitializer

define spir_func <4 x i32> @f() {
  %v = load <4 x i32>, ptr @copied, align 16
  store <4 x i32> %v, ptr addrspace(1) @plain, align 16
  store <4 x i32> %v, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @retyped, i64 16), align 16
  ret <4 x i32> %v
}
