; On a device with no variables in global memory, one that is never written moves to constant memory, and one that
; nothing uses goes.

; RUN: llvm-spirv-lower global-variables %s opencl1.2 | FileCheck %s --implicit-check-not=@unused --implicit-check-not=@marker
; CHECK: @table = internal addrspace(2) constant [2 x i32] [i32 1, i32 2]
; CHECK: @kept = weak addrspace(2) constant i32 0
; CHECK: store ptr addrspace(4) {{.*}}@kept

; RUN: llvm-spirv-lower global-variables %s opencl2.0 | FileCheck %s --check-prefix=KEPT
; KEPT: @table = internal addrspace(1) global

; A write is refused, whether the variable's address can be followed to it or not.
; RUN: sed 's/;DIRECT//' %s | %status(26) llvm-spirv --spirv-device=opencl1.2 -o %t.spv 2>&1 | FileCheck %s --check-prefix=DIRECT
; DIRECT: the variable 'table' is written, and 'opencl1.2' has no variables in global memory
; DIRECT: note: pass a buffer
; RUN: sed 's/;LOADED//' %s | %status(26) llvm-spirv --spirv-device=opencl1.2 -o %t.spv 2>&1 | FileCheck %s --check-prefix=LOADED
; LOADED: the variable 'kept' may be written
; LOADED: note: declare it const
; RUN: sed 's/;HELD//' %s | %status(26) llvm-spirv --spirv-device=opencl1.2 -o %t.spv 2>&1 | FileCheck %s --check-prefix=HELD
; HELD: the variable 'counter' is written

target triple = "spir64"

@table = internal addrspace(1) global [2 x i32] [i32 1, i32 2]
@kept = common addrspace(1) global i32 0
@counter = internal addrspace(1) global i32 0
@where = internal addrspace(1) global ptr addrspace(1) @counter
@unused = addrspace(1) global i32 0
@marker = addrspace(1) global i8 0
@llvm.compiler.used = appending global [1 x ptr addrspace(1)] [ptr addrspace(1) @marker], section "llvm.metadata"

define spir_kernel void @k(ptr addrspace(1) %out, i64 %i) {
  %slots = alloca [2 x ptr addrspace(1)]
  %slot = getelementptr ptr addrspace(1), ptr %slots, i64 %i
  store ptr addrspace(1) @kept, ptr %slot
  %loaded = load ptr addrspace(1), ptr %slots
  %entry = getelementptr i32, ptr addrspace(1) @table, i64 %i
  ;DIRECT store i32 0, ptr addrspace(1) %entry
  ;LOADED store i32 0, ptr addrspace(1) %loaded
  ;HELD %held = load ptr addrspace(1), ptr addrspace(1) @where
  ;HELD store i32 0, ptr addrspace(1) %held
  %a = load i32, ptr addrspace(1) %entry
  %b = load i32, ptr addrspace(1) %loaded
  %sum = add i32 %a, %b
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
