; For PoCL 6, a writable variable's address is stored at run time. What holds it is then writable too.

; RUN: llvm-spirv-lower variable-addresses %s %S/../Inputs/devices/pocl-6.json | FileCheck %s
; RUN: llvm-spirv %s --spirv-device=%S/../Inputs/devices/pocl-6.json --spirv-disable-quirk=variable-addresses -s -S -o - | FileCheck %s --check-prefix=OFF
; RUN: llvm-spirv %s --spirv-device=%S/../Inputs/devices/pocl.json -s -S -o - | FileCheck %s --check-prefix=OFF
; RUN: llvm-spirv %s --spirv-device=opencl2.0 -s -S -o - | FileCheck %s --check-prefix=OFF
; RUN: llvm-spirv %s -s -S -o - | FileCheck %s --check-prefix=OFF
; CHECK: @inner = internal addrspace(1) global ptr addrspace(1) inttoptr
; CHECK: @outer = internal addrspace(1) global ptr addrspace(1) inttoptr
; CHECK: @kept = internal addrspace(1) constant ptr addrspace(1) @limit
; CHECK: define spir_kernel void @k(
; CHECK-NEXT: call spir_func void @store.addresses()
; OFF: @inner = internal addrspace(1) constant ptr addrspace(1) @count
; OFF: @outer = internal addrspace(1) constant ptr addrspace(1) @inner

; Constant memory cannot be stored to.
; RUN: sed 's/^;CONSTANT //' %s > %t.ll
; RUN: not llvm-spirv %t.ll --spirv-device=%S/../Inputs/devices/pocl-6.json -o %t.spv 2>&1 | FileCheck %s --check-prefix=REFUSED
; REFUSED: UnsupportedByDevice: the address of a writable variable that 'table' leads to needs PoCL 7, which 'cpu' lacks

target triple = "spir64"

@count = internal addrspace(1) global i32 0
@limit = internal addrspace(1) constant i32 7
@inner = internal addrspace(1) constant ptr addrspace(1) @count
@outer = internal addrspace(1) constant ptr addrspace(1) @inner
@kept = internal addrspace(1) constant ptr addrspace(1) @limit
;CONSTANT @table = addrspace(2) constant ptr addrspace(1) @count

define spir_kernel void @k(ptr addrspace(1) %out) {
  store volatile ptr addrspace(1) @outer, ptr addrspace(1) %out
  store volatile ptr addrspace(1) @kept, ptr addrspace(1) %out
  ret void
}
