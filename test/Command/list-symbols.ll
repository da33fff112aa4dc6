; Option --list-symbols: gives each import and export a line, but not a builtin variable.
; RUN: %write(%s) > /dev/null
; RUN: llvm-spirv --list-symbols %t.spv | FileCheck %s --match-full-lines --implicit-check-not={{.}}

; CHECK: import function __nv_erfinvf
; CHECK-NEXT: import variable two\nlines
; CHECK-NEXT: export variable count
; CHECK-NEXT: export function helper

target triple = "spirv64"

@count = addrspace(1) global i32 0
@"two\0Alines" = external addrspace(1) global float

declare float @__nv_erfinvf(float)
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()

define float @helper() {
  %x = load float, ptr addrspace(1) @"two\0Alines"
  %y = call float @__nv_erfinvf(float %x)
  ret float %y
}
define spir_kernel void @k() {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  store i32 %id, ptr addrspace(1) @count
  ret void
}
