; A kernel gets private memory if it reaches a private pointer that is made from an integer.

; RUN: llvm-spirv-lower reserved-memory %s opencl1.2 | FileCheck %s
; RUN: llvm-spirv %s --spirv-device=opencl1.2 --spirv-disable-quirk=no-private-memory -s -S -o - | FileCheck %s --check-prefix=OFF
; RUN: llvm-spirv %s -s -S -o - | FileCheck %s --check-prefix=OFF
; OFF: @reaches
; OFF-NOT: alloca

target triple = "spir64"

define internal spir_func void @put(i64 %bits) {
  %p = inttoptr i64 %bits to ptr
  store i32 1, ptr %p
  ret void
}

; CHECK-LABEL: define spir_kernel void @reaches(
; CHECK-NEXT: %reserved = alloca [2 x i8]
; CHECK-NEXT: [[FIRST:%.*]] = ptrtoint ptr %reserved to i64
; CHECK-NEXT: [[SECOND:%.*]] = add i64 [[FIRST]], 1
; CHECK-NEXT: [[PLACE:%.*]] = inttoptr i64 [[SECOND]] to ptr
; CHECK-NEXT: store i8 0, ptr [[PLACE]]
define spir_kernel void @reaches(i64 %bits) {
  call spir_func void @put(i64 %bits)
  ret void
}

; CHECK-LABEL: define spir_kernel void @apart(
; CHECK-NEXT: ret void
define spir_kernel void @apart() {
  ret void
}
