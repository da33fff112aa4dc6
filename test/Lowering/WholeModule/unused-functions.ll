; An internal function that nothing uses goes, with what only it needs.
; RUN: %write(%s) | FileCheck %s --implicit-check-not=gone

; RUN: llvm-spirv-lower unused-functions %s | FileCheck %s --check-prefix=ALONE --implicit-check-not=gone_inner
; ALONE: define internal spir_func void @shared()
; ALONE: define internal spir_kernel void @k()

target triple = "spir64"

declare spir_func void @gone_import()

define internal spir_func void @gone_inner() {
  call spir_func void @gone_import()
  call spir_func void @shared()
  ret void
}

define private spir_func void @gone_outer() {
  call spir_func void @gone_inner()
  call spir_func void @gone_inner()
  ret void
}

; CHECK-DAG: Name {{.*}} "shared"
define internal spir_func void @shared() {
  ret void
}

; CHECK-DAG: EntryPoint {{.*}} "k"
define internal spir_kernel void @k() {
  call spir_func void @shared()
  ret void
}
