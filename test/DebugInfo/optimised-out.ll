; What a set cannot say becomes "optimised out", for that one record and that part of the variable.
; RUN: %write(%s) | FileCheck %s --check-prefix=SPIRV
; RUN: %read() | FileCheck %s --check-prefixes=CHECK,COMMON
; RUN: %write-200(%s) | FileCheck %s --check-prefix=SPIRV
; RUN: %read() | FileCheck %s --check-prefixes=CHECK,EXTRA

; SPIRV-NOT: Float64

target triple = "spir64"

define spir_func void @f(i32 %a, i32 %b, i1 %c) !dbg !3 {
entry:
; COMMON: #dbg_value(i32 %a, ![[#]], !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value)
; EXTRA: #dbg_value(!DIArgList(i32 %a), ![[#]], !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_plus_uconst, 1,
  #dbg_value(!DIArgList(i32 %a), !4, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_plus_uconst, 1, DW_OP_stack_value), !6)
; COMMON-NEXT: #dbg_value(i32 undef, ![[#]], !DIExpression(DW_OP_LLVM_fragment, 32, 32)
; EXTRA-NEXT: #dbg_value(i32 %a, ![[#]], !DIExpression(DW_OP_not, DW_OP_stack_value, DW_OP_LLVM_fragment, 32, 32)
  #dbg_value(i32 %a, !4, !DIExpression(DW_OP_not, DW_OP_stack_value, DW_OP_LLVM_fragment, 32, 32), !6)
; An operand has 32 bits.
; CHECK-NEXT: #dbg_value(i32 undef, ![[#]], !DIExpression()
  #dbg_value(i32 %a, !4, !DIExpression(DW_OP_plus_uconst, 4294967296, DW_OP_stack_value), !6)
; A record has one value.
; CHECK-NEXT: #dbg_value(i32 undef, ![[#]], !DIExpression()
  #dbg_value(!DIArgList(i32 %a, i32 %b), !4, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !6)
; The device may have no doubles.
; CHECK-NEXT: #dbg_value(i32 undef, ![[#]], !DIExpression()
  #dbg_value(double 1.0, !4, !DIExpression(), !6)
; CHECK-NEXT: #dbg_value(i64 7,
  #dbg_value(i64 7, !4, !DIExpression(), !6)
  br i1 %c, label %then, label %end

then:
  %sum = add i32 %a, %b
  br label %end

end:
; The value does not dominate the record.
; CHECK: end:
; CHECK-NEXT: #dbg_value(i32 undef,
  #dbg_value(i32 %sum, !4, !DIExpression(), !6)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "k.cl", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "v", scope: !3, file: !1, line: 2, type: !5)
!5 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!6 = !DILocation(line: 2, scope: !3)
