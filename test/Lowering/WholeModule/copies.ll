; An inline function that the module uses is not exported. One that it does not use is there for other modules.

; RUN: llvm-spirv-lower copies %s | FileCheck %s
; CHECK: define internal void @used()
; CHECK: define linkonce_odr void @unused()

target triple = "spir64"

define linkonce_odr void @used() {
  ret void
}
define linkonce_odr void @unused() {
  ret void
}
define void @user() {
  call void @used()
  ret void
}
