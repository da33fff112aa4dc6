; Split code keeps its location, a variable of one part keeps its value, and debug records
; change none of the code.

; RUN: llvm-spirv %s -o %t.spv
; RUN: %read() | FileCheck %s
; RUN: llvm-spirv -s %s -o - | opt -S --strip-debug | grep '^  ' > %t.with
; RUN: opt --strip-debug %s | llvm-spirv -s - -o - | opt -S | grep '^  ' | diff - %t.with

; CHECK: [[SUM:%.*]] = and i32 {{.*}}, 16777215, !dbg [[AT:![0-9]+]]
; CHECK-NEXT: #dbg_value(i32 [[SUM]],
; CHECK: [[AT]] = !DILocation(line: 7, column: 3

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_func i24 @f(i24 %a, i128 %wide) !dbg !3 {
  %sum = add i24 %a, 1, !dbg !4
    #dbg_value(i24 %sum, !5, !DIExpression(), !4)
    #dbg_value(i128 %wide, !5, !DIExpression(), !4)
  ret i24 %sum, !dbg !4
}

define spir_func void @constant_only() !dbg !6 {
    #dbg_value(i24 5, !DILocalVariable(name: "c", scope: !6, type: !7), !DIExpression(), !DILocation(line: 9, scope: !6))
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "wide.cl", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 7, column: 3, scope: !3)
!5 = !DILocalVariable(name: "v", scope: !3, type: !7)
!6 = distinct !DISubprogram(name: "constant_only", file: !1, line: 9, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
