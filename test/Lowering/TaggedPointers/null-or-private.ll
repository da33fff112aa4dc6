; A pointer that is only ever null takes the space of the pointers that it meets, and so needs no tag.

; RUN: llvm-spirv %s --spirv-device=opencl1.2 -s -S -o - | FileCheck %s --implicit-check-not=@tagged
; CHECK: define internal spir_func void @clear(ptr %spare, ptr %given)
; CHECK: store i32 0, ptr %target

target triple = "spirv64"

define internal spir_func void @clear(ptr %spare, ptr %given) {
  %is.given = icmp ne ptr %given, null
  %target = select i1 %is.given, ptr %given, ptr %spare
  store i32 0, ptr %target
  ret void
}

define spir_kernel void @k() {
  %slot = alloca i32
  call spir_func void @clear(ptr %slot, ptr null)
  ret void
}
