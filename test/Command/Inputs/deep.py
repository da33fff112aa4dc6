# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Prints IR on which LLVM's parser or verifier recurses. Usage: deep.py SHAPE DEPTH"""

import sys

shape, depth = sys.argv[1], int(sys.argv[2])
print('target triple = "spir64"')
if shape == "arrays":
    print(f"@g = addrspace(1) global {'[1 x ' * depth}i8{']' * depth} zeroinitializer")
elif shape == "sums":
    print("@anchor = addrspace(1) global i8 0")
    address = "ptrtoint (ptr addrspace(1) @anchor to i64)"
    print(f"define spir_func i64 @f() {{\n  ret i64 {'add (i64 ' * depth}{address}{', i64 1)' * depth}\n}}")
elif shape == "tuples":
    print(f"!notes = !{{!0}}\n!0 = {'!{' * depth}{'}' * depth}")
elif shape == "quoted":
    print(f'; {"(" * depth}\n!notes = !{{!0}}\n!0 = !{{!"{"[" * depth}"}}')
elif shape == "structs":
    print("".join(f"%s{i} = type {{ %s{i + 1} }}\n" for i in range(depth)) + f"%s{depth} = type {{ i8 }}")
    print("define spir_func void @f() {\n  %v = alloca %s0\n  ret void\n}")
else:
    # A chain of that many nodes. Each names the next before it is defined, or else the one before.
    step = 1 if shape == "forward" else -1
    if shape == "debug":
        print(f"!llvm.dbg.cu = !{{!{depth}}}\n!llvm.module.flags = !{{!{depth + 1}}}")
        file = '!DIFile(filename: "k.cl", directory: "")'
        print(f"!{depth} = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: {file})")
        print(f'!{depth + 1} = !{{i32 2, !"Debug Info Version", i32 3}}')
    first, last = (0, depth - 1)[::step]
    print(f"define spir_func void @f() {{\n  ret void, !note !{first}\n}}")
    print("\n".join(f"!{i} = !{{{'' if i == last else f'!{i + step}'}}}" for i in range(depth)))
