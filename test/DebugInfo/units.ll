; What a unit holds besides types: its file, imports and macros.
; RUN: %write(%s %shader100 --spirv-disable-quirk=debug-macros) | grep DebugMacroUndef
; RUN: %read() | FileCheck %s --check-prefixes=CHECK,SHADER,MACROS
; RUN: %write-200(%s) | not grep DebugMacro
; RUN: %read() | FileCheck %s --check-prefixes=CHECK,SHADER
; With no way to write a non-semantic set, the default one serves. It has no import that every tool can parse.
; RUN: %write(%s %shader200 -spirv-ext=-SPV_KHR_non_semantic_info -spirv-max-version=1.4) | grep OpenCL.DebugInfo.100
; RUN: %read() | FileCheck %s --implicit-check-not=DIImportedEntity

; CHECK: !DICompileUnit({{.*}} producer: "a compiler"
; SHADER-SAME: splitDebugFilename: "k.dwo", {{.*}} dwoId: 12
; CHECK: !DIFile(filename: "k.cpp", directory: "/src"
; CHECK-SAME: checksumkind: CSK_MD5, checksum: "0123456789abcdef0123456789abcdef"
; CHECK-SAME: source: "using namespace n;\0A"
; SHADER: !DIImportedEntity(tag: DW_TAG_imported_module, scope: ![[#]], entity: ![[#N:]], file: ![[#]], line: 1)
; SHADER: ![[#N]] = !DINamespace(name: "n"
; MACROS: !DIMacro(type: DW_MACINFO_define, line: 1, name: "TWICE(x)", value: "x x")
; MACROS: !DIMacro(type: DW_MACINFO_undef, line: 2, name: "TWICE")

target triple = "spir64"

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_17, file: !1, producer: "a compiler", splitDebugFilename: "k.dwo", dwoId: 12, emissionKind: FullDebug, imports: !{!3}, macros: !{!4, !5})
!1 = !DIFile(filename: "k.cpp", directory: "/src", checksumkind: CSK_MD5, checksum: "0123456789abcdef0123456789abcdef", source: "using namespace n;\0A")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !0, entity: !DINamespace(name: "n", scope: null), file: !1, line: 1)
!4 = !DIMacro(type: DW_MACINFO_define, line: 1, name: "TWICE(x)", value: "x x")
!5 = !DIMacro(type: DW_MACINFO_undef, line: 2, name: "TWICE")
