# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Prints a kernel that counts to 300 in out[0], by three turns of one block, and traps once it is past in[0]."""

steps = "\n".join(
    f"""  %old{n} = atomicrmw uinc_wrap ptr addrspace(1) %out, i32 5000 monotonic
  call spir_func void @check(i32 %old{n}, i32 %limit)"""
    for n in range(100)
)
print(f"""
target datalayout = "e-i64:64"
target triple = "spir64"
declare void @llvm.trap()
define internal spir_func void @check(i32 %count, i32 %limit) {{
  %fits = icmp ult i32 %count, %limit
  br i1 %fits, label %good, label %bad
bad:
  call void @llvm.trap()
  unreachable
good:
  ret void
}}
define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {{
entry:
  %limit = load i32, ptr addrspace(1) %in
  store i32 0, ptr addrspace(1) %out
  br label %turn
turn:
  %turns = phi i32 [ 1, %entry ], [ %next, %turn ]
{steps}
  %next = add i32 %turns, 1
  %again = icmp ult i32 %turns, 3
  br i1 %again, label %turn, label %end
end:
  ret void
}}""")
