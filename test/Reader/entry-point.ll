; Only the kernels that are asked for are read, with what they reach.

; RUN: %write(%s) > /dev/null
; RUN: %read(--entry-point=first) | FileCheck %s --check-prefixes=ALL,FIRST \
; RUN:   --implicit-check-not=second --implicit-check-not=third
; RUN: %read(--entry-point=third,second) | FileCheck %s --check-prefixes=ALL,REST --implicit-check-not=first
; RUN: %read(--entry-point=third) | FileCheck %s --check-prefixes=ALL,REST --implicit-check-not=first

; FIRST: @first.table = {{.*}} [i32 1, i32 2]
; FIRST: @first.pointer = {{.*}} @first.table
; The module's constructors run whichever kernel does.
; ALL: @llvm.global_ctors = {{.*}} @constructor
; ALL-DAG: define {{.*}} @shared(
; ALL-DAG: define {{.*}} @constructor(
; FIRST-DAG: define spir_kernel void @first({{.*}} !reqd_work_group_size
; FIRST-DAG: load {{.*}} @first.pointer
; A kernel that another calls is reached too.
; REST-DAG: define {{.*}} @second.body(
; REST-DAG: define spir_kernel void @third(

; RUN: %status(10) llvm-spirv -r --entry-point=first,shared %t.spv 2>&1 | FileCheck %s --check-prefix=MISSING
; MISSING: the module has no entry point 'shared'
; MISSING-NEXT: note: --list-kernels

target triple = "spir64"

@first.table = addrspace(1) global [2 x i32] [i32 1, i32 2]
@first.pointer = addrspace(1) global ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @first.table, i64 1)
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @constructor, ptr null }]

define spir_kernel void @constructor() {
  ret void
}

define spir_func void @shared(ptr addrspace(1) %p) {
  store i32 0, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @first() !reqd_work_group_size !{i32 8, i32 1, i32 1} {
  %p = load ptr addrspace(1), ptr addrspace(1) @first.pointer
  call spir_func void @shared(ptr addrspace(1) %p)
  ret void
}

define spir_kernel void @second(ptr addrspace(1) %p) {
  call spir_func void @shared(ptr addrspace(1) %p)
  ret void
}

define spir_kernel void @third(ptr addrspace(1) %p) {
  call spir_func void @second(ptr addrspace(1) %p)
  ret void
}
