; A vector's size is rounded up to a power of two. And a global needs no
; expression.
; RUN: llvm-spirv %s -o %t.spv 2>&1 | count 0
; RUN: %read() | FileCheck %s
; CHECK: @samples = {{.*}} !dbg
; CHECK: DW_TAG_array_type, {{.*}}size: 128, flags: DIFlagVector
target triple = "spir64-unknown-unknown"

@samples = addrspace(1) global [8 x i16] zeroinitializer, !dbg !3

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug, globals: !{!3})
!2 = !DIFile(filename: "samples.c", directory: "/src")
!3 = !DIGlobalVariableExpression(var: !4, expr: null)
!4 = distinct !DIGlobalVariable(name: "samples", scope: !1, file: !2, type: !5, isDefinition: true)
!5 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, size: 128, flags: DIFlagVector, elements: !{!7})
!6 = !DIBasicType(name: "short", size: 16, encoding: DW_ATE_signed)
!7 = !DISubrange(count: 5)
