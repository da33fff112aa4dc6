; With no variable to write, a constructor that calls no import can do nothing, and needs no Initializer kernel.

; RUN: %write(%s --spirv-device=opencl1.2) | FileCheck %s --implicit-check-not=EntryPoint --implicit-check-not=construct
; CHECK: EntryPoint {{.*}} "k"

; RUN: sed 's/;IMPORT//' %s | %status(26) llvm-spirv --spirv-device=opencl1.2 -o %t.spv

target triple = "spirv64"

@empty = internal global { i8 } zeroinitializer
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @construct, ptr null }]

declare spir_func void @report()

define internal spir_func void @construct() {
  %this = alloca ptr
  store ptr @empty, ptr %this
  ;IMPORT call spir_func void @report()
  ret void
}

define spir_kernel void @k() {
  ret void
}
