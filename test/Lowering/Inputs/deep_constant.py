# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Prints a module with a chain of N constant expressions: on a function's address, or on printf's format."""

import sys

kind, depth = sys.argv[1], int(sys.argv[2])
base = {"function": "@job", "format": "@text"}[kind]
chain = "getelementptr (i8, ptr " * depth + base + ", i64 ptrtoint (ptr @text to i64))" * depth
use = {"function": f"call void {chain}()", "format": f"call i32 (ptr, ...) @printf(ptr {chain})"}[kind]
print(f"""target triple = "spirv64"
@text = internal constant [1 x i8] zeroinitializer
declare i32 @printf(ptr, ...)
define internal void @job() {{
  ret void
}}
define spir_kernel void @k() {{
  {use}
  ret void
}}""")
