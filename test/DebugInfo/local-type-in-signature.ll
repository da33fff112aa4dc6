; A function returns a struct that one of its blocks declares. The signature must come before the function, and the
; function before the block, so the signature names a declaration. Reading gives the one struct, in its block.
; RUN: %write(%s) | FileCheck %s --check-prefix=SPIRV
; RUN: %read() | FileCheck %s --implicit-check-not=DICompositeType
; RUN: %write(%s %shader100) | FileCheck %s --check-prefix=SPIRV
; RUN: %read() | FileCheck %s --implicit-check-not=DICompositeType

; SPIRV: [[#DECLARATION:]] [[#]] DebugTypeComposite
; SPIRV: DebugTypeFunction [[#]] [[#DECLARATION]]
; SPIRV: DebugFunction
; SPIRV: DebugLexicalBlock
; SPIRV: DebugTypeComposite

; CHECK: ![[#FUNCTION:]] = distinct !DISubprogram(name: "make"
; CHECK: !DICompositeType(tag: DW_TAG_structure_type, name: "Local", scope: ![[#BLOCK:]],
; CHECK: ![[#BLOCK]] = distinct !DILexicalBlock(scope: ![[#FUNCTION]],
; CHECK: name: "field"

target triple = "spir64"

define spir_func i32 @make() !dbg !3 {
  ret i32 0, !dbg !DILocation(line: 3, scope: !4)
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "k.cpp", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "make", file: !1, type: !DISubroutineType(types: !{!5}), unit: !0, spFlags: DISPFlagDefinition)
!4 = distinct !DILexicalBlock(scope: !3, file: !1, line: 2)
!5 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Local", scope: !4, file: !1, line: 2, size: 32, elements: !{!6})
!6 = !DIDerivedType(tag: DW_TAG_member, name: "field", scope: !5, baseType: !7, size: 32)
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
