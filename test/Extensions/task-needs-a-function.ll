; RUN: %status(14) llvm-spirv %s --spirv-ext=+SPV_INTEL_task_sequence -o %t.spv 2>&1 | FileCheck %s
; CHECK: operand 1 of OpTaskSequenceCreateINTEL must be a function
target triple = "spir64-unknown-unknown"

declare target("spirv.TaskSequenceINTEL") @__spirv_TaskSequenceCreateINTEL(ptr, i32, i32, i32, i32)

define spir_func void @f(ptr %data) {
  call target("spirv.TaskSequenceINTEL") @__spirv_TaskSequenceCreateINTEL(ptr %data, i32 -1, i32 -1, i32 1, i32 1)
  ret void
}
