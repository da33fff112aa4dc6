# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Prints a kernel that indexes 70,000 bytes with in[0], and switches on in[1] among 40,000 cases."""

table = ", ".join(f"i8 {i % 251}" for i in range(70000))
cases = "\n".join(f"i32 {i}, label %{'odd' if i % 2 else 'even'}" for i in range(40000))
edges = ", ".join(["[ 1, %entry ]"] * 20000)
print(f"""
target datalayout = "e-i64:64"
target triple = "spir64"
@table = internal addrspace(2) constant [70000 x i8] [{table}]
define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {{
entry:
  %both = load <2 x i32>, ptr addrspace(1) %in
  %index = extractelement <2 x i32> %both, i32 0
  %at = getelementptr [70000 x i8], ptr addrspace(2) @table, i32 0, i32 %index
  %byte = load i8, ptr addrspace(2) %at
  store i8 %byte, ptr addrspace(1) %out
  %selector = extractelement <2 x i32> %both, i32 1
  switch i32 %selector, label %even [{cases}]
odd:
  br label %even
even:
  %kind = phi i32 [ 1, %entry ], {edges}, [ 2, %odd ]
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %kind, ptr addrspace(1) %second
  ret void
}}""")
