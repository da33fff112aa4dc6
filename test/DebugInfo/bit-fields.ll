; Only the 200 set has a flag for bit fields; the others show them by their size.
; RUN: %write(%s) | grep DebugTypeMember
; RUN: %read() | FileCheck %s
; RUN: %write(%s %shader200) | grep DebugTypeMember
; RUN: %read() | FileCheck %s

; CHECK: name: "whole", {{.*}} size: 32, flags: DIFlagPublic)
; CHECK: name: "part", {{.*}} size: 3, offset: 37, flags: DIFlagPublic | DIFlagBitField, extraData: i64 32)

target triple = "spir64"

@g = addrspace(1) global i64 0, !dbg !2

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!9}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug, globals: !{!2})
!1 = !DIFile(filename: "k.c", directory: "/src")
!2 = !DIGlobalVariableExpression(var: !3, expr: !DIExpression())
!3 = distinct !DIGlobalVariable(name: "g", scope: !0, file: !1, type: !4)
!4 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "S", size: 64, elements: !{!5, !6})
!5 = !DIDerivedType(tag: DW_TAG_member, name: "whole", scope: !4, baseType: !7, size: 32)
!6 = !DIDerivedType(tag: DW_TAG_member, name: "part", scope: !4, baseType: !7, size: 3, offset: 37, flags: DIFlagBitField, extraData: i64 32)
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!9 = !{i32 2, !"Debug Info Version", i32 3}
