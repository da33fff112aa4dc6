; Casts that SPIR-V lacks: from constant memory to generic, between two spaces that are not generic, and of null.
; RUN: %execute(%s) 1 | FileCheck %s --match-full-lines
; CHECK: out: 16 1 1

target triple = "spir64"

@table = internal addrspace(2) constant [2 x i32] [i32 11, i32 22]
@nothing = internal addrspace(1) global ptr addrspace(3) addrspacecast (ptr null to ptr addrspace(3))

define internal spir_func i32 @read(ptr addrspace(2) %p) noinline {
  %generic = addrspacecast ptr addrspace(2) %p to ptr addrspace(4)
  %x = load i32, ptr addrspace(4) %generic
  ret i32 %x
}

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %own = alloca i32
  %i = load i32, ptr addrspace(1) %in
  %element = getelementptr i32, ptr addrspace(2) @table, i32 %i
  %a = call spir_func i32 @read(ptr addrspace(2) %element)
  %as_private = addrspacecast ptr addrspace(1) %in to ptr
  %differ = icmp ne ptr %own, %as_private
  %b = zext i1 %differ to i32
  %held = load volatile ptr addrspace(3), ptr addrspace(1) @nothing
  %is_null = icmp eq ptr addrspace(3) %held, null
  %c = zext i1 %is_null to i32
  %1 = insertvalue [3 x i32] poison, i32 %a, 0
  %2 = insertvalue [3 x i32] %1, i32 %b, 1
  %3 = insertvalue [3 x i32] %2, i32 %c, 2
  store [3 x i32] %3, ptr addrspace(1) %out
  %never = icmp eq i32 %i, 9
  br i1 %never, label %local, label %done
local:
  %as_local = addrspacecast ptr addrspace(1) %out to ptr addrspace(3)
  store i32 0, ptr addrspace(3) %as_local
  br label %done
done:
  ret void
}

!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
