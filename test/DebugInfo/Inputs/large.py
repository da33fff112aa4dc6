# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Prints a module with a source text that needs three strings, and a chain of structs that point to each other."""

import sys

length = int(sys.argv[1])
print(f"""
target triple = "spir64"
!llvm.dbg.cu = !{{!0}}
!llvm.module.flags = !{{!2}}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug, globals: !{{!3}})
!1 = !DIFile(filename: "k.c", directory: "/src", source: "first{"é" * 300000}last")
!2 = !{{i32 2, !"Debug Info Version", i32 3}}
!3 = !DIGlobalVariableExpression(var: !4, expr: !DIExpression())
!4 = distinct !DIGlobalVariable(name: "g", scope: !0, type: !10)""")
for i in range(length):
    at, to = 10 + 3 * i, 10 + 3 * ((i + 1) % length)
    print(f'!{at} = distinct !DICompositeType(tag: DW_TAG_class_type, name: "S{i}", elements: !{{!{at + 1}}})')
    print(f'!{at + 1} = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !{at}, baseType: !{at + 2})')
    print(f"!{at + 2} = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !{to})")
