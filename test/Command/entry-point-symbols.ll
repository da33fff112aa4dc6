; Option --entry-point, in writing: which symbols are kept, and which of them are exported.
; DEFINE: %{exports} = spirv-dis %t.spv | sed -nE 's/.*LinkageAttributes "(.*)" Export/\1/p' | sort | xargs
; DEFINE: %{kernels} = llvm-spirv --list-kernels %t.spv | cut -d'(' -f1 | sort | xargs
; RUN: llvm-as %s -o %t.bc

; RUN: %write(%t.bc --entry-point=first) | FileCheck %s --check-prefix=FIRST --implicit-check-not=second
; RUN: %{kernels} | grep -x "first setup.initializer"
; RUN: %{exports} | grep -x "by_address for_host kept kept_function"
; FIRST-DAG: EntryPoint 6 [[FIRST:[0-9]+]] "first"
; FIRST-DAG: ExecutionMode [[FIRST]] 17 8 1 1
; FIRST-DAG: "first_import" Import
; FIRST-DAG: UserSemantic "first_note"
; FIRST-DAG: Name {{[0-9]+}} "inline_helper"

; Text gives what bitcode does.
; RUN: llvm-spirv %s --entry-point=first -o - | cmp - %t.spv

; RUN: llvm-spirv -s -S %t.bc --entry-point=first -o - | FileCheck %s --check-prefix=LOWERED --implicit-check-not=second
; LOWERED-DAG: @counter = internal addrspace(1) global
; LOWERED-DAG: @elsewhere = external addrspace(1) global
; LOWERED-DAG: define internal spir_func void @inline_helper() {
; LOWERED-DAG: define internal spir_func void @target() {

; A kernel that a chosen one calls stays a kernel. An alias of a kernel is a name for it.
; RUN: %write(%t.bc --entry-point=caller) > /dev/null
; RUN: %{kernels} | grep -x "caller first setup.initializer"
; RUN: %write(%t.bc --entry-point=second_alias --entry-point=first) > /dev/null
; RUN: %{kernels} | grep -x "first second second_alias setup.initializer"

; Without the option, a function that no kernel calls has the module refused.
; RUN: %status(18) llvm-spirv %t.bc -o %t.spv 2>&1 | grep -F -e "--entry-point='*'"
; RUN: %write(%t.bc '--entry-point=*') | not grep library
; RUN: %{kernels} | grep -x "caller first second second_alias setup.initializer"
; RUN: %{exports} | grep -x "by_address for_host kept kept_function"
; RUN: llvm-spirv -r -S '--entry-point=*' %t.spv -o %t.ll
; RUN: grep "^define spir_kernel" %t.ll | count 5
; RUN: not grep kept_function %t.ll

; RUN: rm %t.spv
; RUN: %status(10) llvm-spirv %t.bc --entry-point=first,target -o %t.spv 2>&1 | FileCheck %s --check-prefix=UNKNOWN
; RUN: test ! -e %t.spv
; UNKNOWN: InvalidModule: the module has no entry point 'target'
; UNKNOWN-NEXT: note: it has first, second, caller, second_alias
; RUN: echo 'target triple = "spir64"' | %status(10) llvm-spirv '--entry-point=*' 2>&1 | grep "no entry point at all"

target triple = "spir64"

$inline_helper = comdat any

@counter = addrspace(1) global i32 0
@holder = addrspace(1) global ptr addrspace(1) @counter
@elsewhere = external addrspace(1) global i32
@for_host = addrspace(1) externally_initialized global i32 0
@kept = addrspace(1) global i32 1
@second_data = addrspace(1) global i32 2, comdat($inline_helper)
@first.text = private constant [11 x i8] c"first_note\00", section "llvm.metadata"
@second.text = private constant [12 x i8] c"second_note\00", section "llvm.metadata"

@llvm.used = appending global [2 x ptr] [ptr @kept_function, ptr @second], section "llvm.metadata"
@llvm.compiler.used = appending global [1 x ptr addrspace(1)] [ptr addrspace(1) @kept], section "llvm.metadata"
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @setup, ptr null }]
@llvm.global.annotations = appending global [2 x { ptr addrspace(1), ptr, ptr, i32, ptr }] [
  { ptr addrspace(1), ptr, ptr, i32, ptr } { ptr addrspace(1) @second_data, ptr @second.text, ptr null, i32 1, ptr null },
  { ptr addrspace(1), ptr, ptr, i32, ptr } { ptr addrspace(1) @counter, ptr @first.text, ptr null, i32 2, ptr null }
], section "llvm.metadata"

@other_name = alias void (), ptr @target
@second_alias = alias void (), ptr @second
@library_alias = alias ptr (), ptr @library

declare spir_func void @first_import()
declare spir_func void @second_import(ptr addrspace(1))

define spir_func void @setup() {
  store i32 3, ptr addrspace(1) @for_host
  ret void
}

define spir_func void @kept_function() {
  ret void
}

define spir_func void @by_address() "referenced-indirectly" {
  ret void
}

define spir_func void @target() {
  call spir_func void @first_import()
  ret void
}

define weak_odr spir_func void @inline_helper() comdat {
  %p = load ptr addrspace(1), ptr addrspace(1) @holder
  %v = load i32, ptr addrspace(1) @elsewhere
  store i32 %v, ptr addrspace(1) %p
  ret void
}

define spir_func ptr @library() {
  ret ptr @target
}

define spir_kernel void @first() {
  call spir_func void @other_name()
  call spir_func void @inline_helper()
  ret void
}

define spir_kernel void @second() {
  call spir_func void @second_import(ptr addrspace(1) @second_data)
  ret void
}

define spir_kernel void @caller() {
  call spir_func void @first()
  ret void
}

!spirv.ExecutionMode = !{!0, !1}
!0 = !{ptr @second, i32 17, i32 4, i32 1, i32 1}
!1 = !{ptr @first, i32 17, i32 8, i32 1, i32 1}
