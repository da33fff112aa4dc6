; The function that switches on a pointer's tag is left for the driver to inline or not.

; RUN: llvm-spirv %s --spirv-device=opencl1.2 -s -S -o - | FileCheck %s --implicit-check-not=alwaysinline
; RUN: llvm-spirv %s --spirv-device=opencl1.2 --spirv-disable-quirk=untaken-loads -s -S -o - | FileCheck %s --check-prefixes=CHECK,OFF
; CHECK: tagged.load
; OFF: alwaysinline

target triple = "spir64"

define spir_func i32 @get(ptr addrspace(4) %p) {
  %x = load i32, ptr addrspace(4) %p
  ret i32 %x
}
