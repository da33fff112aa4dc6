; Option --spirv-ext: applies from left to right. By default none is written, and all are read.
; RUN: %status(18) llvm-spirv %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=REFUSED
; RUN: %status(18) llvm-spirv %s -o %t.spv --spirv-ext=+all,-SPV_KHR_shader_clock
; RUN: %write(%s --spirv-ext=-all --spirv-ext=+SPV_KHR_shader_clock) | FileCheck %s
; RUN: %read() | FileCheck %s --check-prefix=BACK
; RUN: %status(10) llvm-spirv -r --spirv-ext=-all %t.spv 2>&1 | grep "which is not allowed"

; Option --spirv-list-extensions: each name that it prints is one that --spirv-ext takes.
; RUN: llvm-spirv --spirv-list-extensions > %t.names && grep -x SPV_KHR_shader_clock %t.names
; RUN: sed 's/^/--spirv-ext=+/' %t.names > %t.flags && llvm-spirv @%t.flags %s -o %t.spv

target triple = "spir64-unknown-unknown"

; CHECK: Extension "SPV_KHR_shader_clock"
; REFUSED: RequiresExtension: Feature requires the following SPIR-V extension:
; REFUSED-NEXT: SPV_KHR_shader_clock
; REFUSED-NEXT: in function 'f': %now = call
; REFUSED-NEXT: note: allow it with --spirv-ext=+SPV_KHR_shader_clock
; BACK: @_Z17clock_read_devicev()
define spir_func i64 @f() {
  %now = call spir_func i64 @_Z27__spirv_ReadClockKHR_Rulongi(i32 1)
  ret i64 %now
}

declare spir_func i64 @_Z27__spirv_ReadClockKHR_Rulongi(i32)
