; One variable serves an alloca in a loop, unless a later iteration may use an earlier one's.

; RUN: %status(14) llvm-spirv %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=REFUSED
; REFUSED: the address of an alloca in a loop is kept for a later iteration
; REFUSED: in function 'list': %previous = phi

; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_variable_length_array -spirv-text -o - | FileCheck %s
; CHECK-DAG: Name [[#SCRATCH:]] "scratch"
; CHECK-DAG: Name [[#NODE:]] "node"
; CHECK: Variable [[#]] [[#SCRATCH]]
; CHECK: VariableLengthArrayINTEL [[#]] [[#NODE]]

target datalayout = "e-i64:64"
target triple = "spir64"

declare spir_func i1 @use(ptr)

define spir_func void @not_repeated(ptr %where) {
entry:
  br label %later
later:
  %once = alloca i32
  store ptr %once, ptr %where
  ret void
}

define spir_func void @list() {
entry:
  br label %loop
loop:
  %previous = phi ptr [ null, %entry ], [ %node, %loop ]
  %scratch = alloca ptr
  %node = alloca ptr
  store ptr %previous, ptr %node
  %again = call spir_func i1 @use(ptr %scratch)
  br i1 %again, label %loop, label %done
done:
  ret void
}
