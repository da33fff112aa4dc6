; RUN: %write-200(%s) | grep DebugTypeArrayDynamic
; RUN: %read() | FileCheck %s
; In the other sets, an array behind a descriptor has no type rather than a wrong one.
; RUN: %write-debug(%s) | not grep DebugTypeArray
; RUN: %read() | FileCheck %s --check-prefix=COMMON

; CHECK: language: DW_LANG_Fortran90
; CHECK: !DIModule(scope: null, name: "fields"
; CHECK: !DICompositeType(tag: DW_TAG_array_type, {{.*}} dataLocation: !DIExpression(DW_OP_push_object_address, DW_OP_deref))
; CHECK: encoding: DW_ATE_complex_float
; CHECK: !DISubrange(lowerBound: -2, upperBound: !DIExpression(DW_OP_push_object_address, DW_OP_plus_uconst, 8, DW_OP_deref))
; CHECK: !DIStringType(name: "character", stringLengthExpression: !DIExpression(DW_OP_push_object_address), size: 80)
; COMMON: !DIBasicType(tag: DW_TAG_unspecified_type, name: "SPIRV unknown type")
; COMMON: !DIBasicType(tag: DW_TAG_unspecified_type, name: "character")

target triple = "spir64"

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_Fortran90, file: !1, emissionKind: FullDebug, globals: !{!3, !4})
!1 = !DIFile(filename: "k.f90", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIGlobalVariableExpression(var: !5, expr: !DIExpression())
!4 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression())
!5 = distinct !DIGlobalVariable(name: "waves", scope: !DIModule(scope: !0, name: "fields"), type: !7)
!6 = distinct !DIGlobalVariable(name: "title", scope: !0, type: !10)
!7 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, elements: !{!9}, dataLocation: !DIExpression(DW_OP_push_object_address, DW_OP_deref))
!8 = !DIBasicType(name: "complex", size: 64, encoding: DW_ATE_complex_float)
!9 = !DISubrange(lowerBound: -2, upperBound: !DIExpression(DW_OP_push_object_address, DW_OP_plus_uconst, 8, DW_OP_deref))
!10 = !DIStringType(name: "character", stringLengthExpression: !DIExpression(DW_OP_push_object_address), size: 80)
