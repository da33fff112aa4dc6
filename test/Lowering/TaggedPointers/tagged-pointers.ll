; A pointer that can be in several spaces is an integer, and an access switches over only those spaces.

; RUN: llvm-spirv-lower tagged-pointers %s opencl1.2 | FileCheck %s --implicit-check-not="addrspace(4)"
; RUN: %write(%s --spirv-device=opencl1.2) | FileCheck %s --check-prefix=WRITTEN --implicit-check-not=Generic
; WRITTEN: EntryPoint

; A device that has generic pointers keeps them.
; RUN: llvm-spirv-lower tagged-pointers %s opencl2.0 | FileCheck %s --check-prefix=KEPT --implicit-check-not=@tagged
; KEPT: load i32, ptr addrspace(4) %next

; At 32 bits there is no room for a tag.
; RUN: sed s/spir64/spir/ %s | %status(26) llvm-spirv --spirv-device=opencl1.2 -o %t.spv 2>&1 | FileCheck %s --check-prefix=NARROW
; NARROW: 32 bits leave no room for a tag
; NARROW: in kernel 'k': {{.*}} = addrspacecast ptr addrspace(3) %shared

target triple = "spir64"

; CHECK: define spir_kernel void @k(
; CHECK: [[A:%.*]] = ptrtoint ptr addrspace(1) %buffer to i64
; CHECK: [[LOCAL:%.*]] = ptrtoint ptr addrspace(3) %shared to i64
; CHECK: [[TAGGED:%.*]] = add i64 [[LOCAL]], 5764607523034234880
; CHECK: [[NULL:%.*]] = icmp eq ptr addrspace(3) %shared, null
; CHECK: [[B:%.*]] = select i1 [[NULL]], i64 0, i64 [[TAGGED]]
; CHECK: %p = select i1 %first, i64 [[A]], i64 [[B]]
; CHECK: [[NEXT:%.*]] = add i64 %p, 4
; CHECK: %x = call spir_func i32 @tagged.load(i64 [[NEXT]])
; CHECK: %y = call spir_func i32 @tagged.load(i64 %p)
define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %shared, i32 %which) {
  %first = icmp eq i32 %which, 0
  %a = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %b = addrspacecast ptr addrspace(3) %shared to ptr addrspace(4)
  %p = select i1 %first, ptr addrspace(4) %a, ptr addrspace(4) %b
  %next = getelementptr i32, ptr addrspace(4) %p, i64 1
  %x = load i32, ptr addrspace(4) %next
  %y = load i32, ptr addrspace(4) %p
  %sum = add i32 %x, %y
  store i32 %sum, ptr addrspace(1) %buffer
  ret void
}

; CHECK: define internal spir_func i32 @tagged.load(i64
; CHECK: switch
; CHECK-NEXT: i32 2, label
; CHECK-NEXT: ]
; CHECK: load i32, ptr addrspace(3)
; CHECK: load i32, ptr addrspace(1)
