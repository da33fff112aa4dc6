; For PoCL 6, each function between a kernel and a writable variable is to be inlined.

; RUN: llvm-spirv-lower called-variables %s %S/../Inputs/devices/pocl-6.json | FileCheck %s
; RUN: llvm-spirv %s --spirv-device=%S/../Inputs/devices/pocl-6.json --spirv-disable-quirk=called-variables -s -S -o - | FileCheck %s --check-prefix=OFF
; RUN: llvm-spirv %s --spirv-device=%S/../Inputs/devices/pocl.json -s -S -o - | FileCheck %s --check-prefix=OFF
; RUN: llvm-spirv %s --spirv-device=opencl2.0 -s -S -o - | FileCheck %s --check-prefix=OFF
; RUN: llvm-spirv %s -s -S -o - | FileCheck %s --check-prefix=OFF
; CHECK: define internal void @count() [[INLINED:#[0-9]]]
; CHECK: define internal void @step() [[INLINED]]
; CHECK: define internal i32 @read() [[KEPT:#[0-9]]]
; CHECK-DAG: attributes [[INLINED]] = { alwaysinline }
; CHECK-DAG: attributes [[KEPT]] = { noinline }
; OFF-NOT: alwaysinline
; OFF: attributes #0 = { noinline }
; OFF-NOT: alwaysinline

target triple = "spir64"

@counts = internal addrspace(1) global [2 x i32] zeroinitializer
@limit = internal addrspace(1) constant i32 7

define internal void @count() noinline {
  store i32 1, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @counts, i64 4)
  ret void
}
define internal void @step() noinline {
  call void @count()
  ret void
}
define internal i32 @read() noinline {
  %limit = load i32, ptr addrspace(1) @limit
  ret i32 %limit
}
define spir_kernel void @k() {
  call void @step()
  call i32 @read()
  ret void
}
