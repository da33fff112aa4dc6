; Each function between a kernel and a barrier is to be inlined.

; RUN: llvm-spirv-lower called-barriers %s | FileCheck %s
; RUN: %write(%s) | FileCheck %s --check-prefix=ON
; RUN: %write(%s --spirv-disable-quirk=called-barriers) | FileCheck %s --check-prefix=OFF
; CHECK: define internal void @wait() [[INLINED:#[0-9]]]
; CHECK: define internal void @step() [[INLINED]]
; CHECK: define internal void @other() [[KEPT:#[0-9]]]
; CHECK-DAG: attributes [[INLINED]] = { alwaysinline }
; CHECK-DAG: attributes [[KEPT]] = { noinline }
; ON-COUNT-2: Function {{[0-9]+ [0-9]+}} 1
; OFF-COUNT-3: Function {{[0-9]+ [0-9]+}} 2

target triple = "spirv64"

declare void @_Z22__spirv_ControlBarrieriii(i32, i32, i32)

define internal void @wait() noinline optnone {
  call void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 264)
  ret void
}
define internal void @step() noinline {
  call void @wait()
  ret void
}
define internal void @other() noinline {
  ret void
}
define spir_kernel void @k() {
  call void @step()
  call void @other()
  ret void
}
