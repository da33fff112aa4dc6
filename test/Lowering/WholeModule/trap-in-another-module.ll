; A function of another module returns from its trap, so the `unreachable` after a call to one must be a return.

; RUN: llvm-spirv-lower traps %s SPV_INTEL_function_pointers | FileCheck %s
; RUN: %write(%s --spirv-ext=+SPV_INTEL_function_pointers) > /dev/null

target triple = "spir64"

declare void @fail() noreturn

; CHECK-LABEL: define internal void @report.trapping(
; CHECK: call void @fail()
; CHECK: store i8 1
; CHECK-NEXT: ret void
define internal void @report() {
  call void @fail()
  br label %end
end:
  unreachable
}

; CHECK-LABEL: define spir_kernel void @through_wrapper(
; CHECK-NOT: unreachable
define spir_kernel void @through_wrapper() {
  call void @report()
  unreachable
}

; CHECK-LABEL: define void @through_pointer(
; CHECK-NEXT: call void %handler()
; CHECK-NEXT: ret void
define void @through_pointer(ptr %handler) {
  call void %handler()
  unreachable
}

; This one is a promise of the program's own, whatever the import does.
; CHECK-LABEL: define void @promise(
; CHECK: unreachable
declare void @log()
define void @promise(i1 %holds) {
  call void @log()
  br i1 %holds, label %yes, label %never
yes:
  ret void
never:
  unreachable
}
