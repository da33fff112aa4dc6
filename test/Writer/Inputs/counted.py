# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Prints a module that has COUNT of some KIND of thing: counted.py KIND COUNT."""

import sys

kind, count = sys.argv[1], int(sys.argv[2])
numbers = range(count)
print('target triple = "spir64"')
if kind == "parameters":
    print(f"define spir_func void @f({', '.join('i8' for _ in numbers)}) {{\nret void\n}}")
elif kind == "members":
    print(f"@g = external addrspace(1) global {{{', '.join('i8' for _ in numbers)}}}")
elif kind == "cases":
    cases = " ".join(f"i32 {n}, label %end" for n in numbers)
    print(f"define spir_func void @f(i32 %x) {{\nswitch i32 %x, label %end [{cases}]\nend:\nret void\n}}")
elif kind == "characters":
    print(f"define spir_func void @{'f' * count}() {{\nret void\n}}")
elif kind == "variables":
    print("\n".join(f"@{n} = internal addrspace(1) global i8 0" for n in numbers))
elif kind == "levels":
    # Each level has a variable, so that no type is met before the one inside it.
    print("%s0 = type { i8 }")
    for n in range(1, count):
        print(f"%s{n} = type {{ %s{n - 1} }}\n@g{n} = external addrspace(1) global %s{n}")
