; Two accesses to the array that a closure's member points to are in one group, which the loop names.
; spirv-val cannot parse the hint, whose pairs the grammar leaves out.
; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_fpga_loop_controls -o %t.spv
; RUN: %read() | FileCheck %s

; CHECK: = getelementptr i8, ptr %array, {{.*}} !llvm.index.group ![[#GROUP:]]
; CHECK: = getelementptr i8, ptr %same.array, {{.*}} !llvm.index.group ![[#GROUP]]
; CHECK: !{!"llvm.loop.parallel_access_indices", ![[#GROUP]], i32 3}

target triple = "spir64"

define spir_func void @f(ptr %closure) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %member = getelementptr inbounds { i64, ptr }, ptr %closure, i32 0, i32 1
  %array = load ptr, ptr %member
  %from = getelementptr i1, ptr %array, i64 %i, !llvm.index.group !0
  %again = load i1, ptr %from
  %same.member = getelementptr inbounds { i64, ptr }, ptr %closure, i32 0, i32 1
  %same.array = load ptr, ptr %same.member
  %to = getelementptr i1, ptr %same.array, i64 %next, !llvm.index.group !0
  store i1 %again, ptr %to
  br i1 %again, label %loop, label %done, !llvm.loop !1
done:
  ret void
}

!0 = distinct !{}
!1 = distinct !{!1, !{!"llvm.loop.parallel_access_indices", !0, i32 3}}
