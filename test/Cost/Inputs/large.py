# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Prints a module whose cost must grow no faster than its size: `large.py SHAPE SIZE...`."""

import sys


def table(name, members, pointer="ptr", prefix="addrspace(1) constant", suffix=""):
    items = ", ".join(f"{pointer} {member}" for member in members)
    return f"@{name} = {prefix} [{len(members)} x {pointer}] [{items}]{suffix}"


def used(members):
    return table("llvm.used", members, prefix="appending global", suffix=', section "llvm.metadata"')


def strings_cast_to_generic(size):
    yield from (f'@s{n} = private addrspace(2) constant [2 x i8] c"a\\00"' for n in range(size))
    casts = [f"addrspacecast (ptr addrspace(2) @s{n} to ptr addrspace(4))" for n in range(size)]
    yield table("table", casts, "ptr addrspace(4)")


def generic_variables(size):
    yield from (f"@v{n} = internal addrspace(4) global i32 0" for n in range(size))
    yield table("table", [f"@v{n}" for n in range(size)], "ptr addrspace(4)")


def used_variables(size):
    yield from (f"@v{n} = internal global i32 0" for n in range(size))
    yield used([f"@v{n}" for n in range(size)])


def aliases(size):
    yield f"@v = addrspace(1) global [{size} x i8] zeroinitializer"
    for n in range(size):
        yield f"@a{n} = internal alias i8, getelementptr (i8, ptr addrspace(1) @v, i64 {n})"
    yield table("table", [f"@a{n}" for n in range(size)], "ptr addrspace(1)")


def labels(size):
    yield "define spir_kernel void @k() {\nbr label %b0"
    yield from (f"b{n}: br label %b{n + 1}" for n in range(size))
    yield f"b{size}: ret void }}"
    # LLVM's parser would rewrite an earlier table for each label.
    yield table("table", [f"blockaddress(@k, %b{n})" for n in range(size)])


def used_kernels(size):
    """Each kernel gets another signature, since it cannot take a bool."""
    yield from (f"define spir_kernel void @k{n}(i1 %b) {{ ret void }}" for n in range(size))
    yield used([f"@k{n}" for n in range(size)])


def function_pointers(size):
    """Each function gets another signature, both in writing and in reading for another target."""
    yield from (f"define internal void @f{n}(ptr addrspace(1) %p, i24 %x) {{ ret void }}" for n in range(size))
    yield table("table", [f"@f{n}" for n in range(size)])


def nested_bools(levels):
    """A load of 2^levels bools, each of which has to become a byte."""
    yield "%t0 = type { i1 }"
    yield from (f"%t{n + 1} = type {{ %t{n}, %t{n} }}" for n in range(levels))
    yield f"define void @f(ptr addrspace(1) %p) {{ %all = load %t{levels}, ptr addrspace(1) %p ret void }}"


def thread_locals(size):
    """Each kernel has a variable of its own, and one that it shares with all others."""
    yield "@all = internal thread_local global i32 0\ndefine internal void @count() { store i32 1, ptr @all ret void }"
    for n in range(size):
        yield f"@v{n} = internal thread_local global i32 {n}"
        yield f"define internal void @f{n}() {{ store i32 1, ptr @v{n} call void @count() ret void }}"
        yield f"define spir_kernel void @k{n}() {{ call void @f{n}() ret void }}"


def kernels_on_one_chain(size, variables):
    """All kernels call one long chain of functions, which use some variables in turn."""
    yield from (f"@v{n} = addrspace(1) global i32 0" for n in range(variables))
    for n in range(size):
        store = f"store i32 1, ptr addrspace(1) @v{n % variables}"
        yield f"define internal void @f{n}() {{ {store} call void @f{n + 1}() ret void }}"
        yield f"define spir_kernel void @k{n}() {{ call void @f0() ret void }}"
    yield f"define internal void @f{size}() {{ ret void }}"


if __name__ == "__main__":
    print('target triple = "spirv64v1.4"', *globals()[sys.argv[1]](*map(int, sys.argv[2:])), sep="\n")
