; DebugDeclare takes only a variable or a parameter. A cast is looked through, and any other address is dereferenced.
; RUN: %write(%s) > %t.spt
; RUN: %read() | FileCheck %s

; CHECK: #dbg_declare(ptr %slot, ![[#]], !DIExpression(),
; CHECK: #dbg_value(ptr addrspace(1) %element, ![[#]], !DIExpression(DW_OP_deref),

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %p, i64 %i) !dbg !3 {
  %slot = alloca i32
  %generic = addrspacecast ptr %slot to ptr addrspace(4)
    #dbg_declare(ptr addrspace(4) %generic, !DILocalVariable(name: "a", scope: !3, type: !4), !DIExpression(), !5)
  %element = getelementptr i32, ptr addrspace(1) %p, i64 %i
    #dbg_declare(ptr addrspace(1) %element, !DILocalVariable(name: "b", scope: !3, type: !4), !DIExpression(), !5)
  store i32 1, ptr addrspace(4) %generic
  store i32 2, ptr addrspace(1) %element
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "k.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", file: !1, type: !DISubroutineType(types: !{null}), unit: !0, spFlags: DISPFlagDefinition)
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !DILocation(line: 1, scope: !3)
