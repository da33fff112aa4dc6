# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Prints a module with a table of N functions, and N calls through it."""

import sys

count = int(sys.argv[1])
print('target triple = "spir64"')
print(f"@table = internal addrspace(1) constant [{count} x ptr] [{', '.join(f'ptr @f{i}' for i in range(count))}]")
for i in range(count):
    print(f"define internal i32 @f{i}() {{\n  ret i32 {i}\n}}")
print("define spir_kernel void @k(i32 %x0) {")
for i in range(count):
    print(f"  %slot{i} = getelementptr ptr, ptr addrspace(1) @table, i32 %x{i}")
    print(f"  %f{i} = load ptr, ptr addrspace(1) %slot{i}")
    print(f"  %x{i + 1} = call i32 %f{i}()")
print("  ret void\n}")
