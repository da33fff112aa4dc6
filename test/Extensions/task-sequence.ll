; A struct that a task gives comes back through a generic pointer.
; RUN: %write(%s --spirv-ext=+SPV_INTEL_task_sequence) > %t.spt
; RUN: %read() | FileCheck %s

; CHECK: call spir_func void @{{.*}}TaskSequenceGetINTEL{{.*}}(ptr addrspace(4) sret(%pair) [[SLOT:%[0-9]+]], target("spirv.TaskSequenceINTEL") %task)
; CHECK: [[PAIR:%.*]] = load %pair, ptr addrspace(4) [[SLOT]]
; CHECK: store %pair [[PAIR]], ptr %result

target triple = "spir64"

%pair = type { i32, float }

define internal spir_func void @f(ptr %result, target("spirv.TaskSequenceINTEL") %task) {
  call spir_func void @__spirv_TaskSequenceGetINTEL(ptr sret(%pair) %result, target("spirv.TaskSequenceINTEL") %task)
  ret void
}

declare spir_func void @__spirv_TaskSequenceGetINTEL(ptr sret(%pair), target("spirv.TaskSequenceINTEL"))

; An internal function has the pointees that its body uses, and is written only if something names it.
!named = !{!99}
!99 = !{ptr @f}
