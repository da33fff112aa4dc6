# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Times the command on modules of 1,000 and 10,000 functions that exercise the passes over a whole module.

Ten times the functions should take about ten times the time and memory. docs/performance.md has the method.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from compare import Process, run

SIZES, RUNS = (1_000, 10_000), 7


def kernel(body: str) -> str:
    return f"define spir_kernel void @k(ptr %p, i32 %i) {{\n{body}\nret void\n}}"


def flat_calls(size: int) -> Iterator[str]:
    """Each function hands a flat pointer on, and reads a constant of its own."""
    for n in range(size):
        call = f"call void @f{n + 1}(ptr %next)" if n + 1 < size else ""
        yield f"""@c{n} = private constant i32 {n}
            define internal void @f{n}(ptr %p) {{
              %x = load i32, ptr @c{n}
              store i32 %x, ptr %p
              %next = getelementptr i32, ptr %p, i64 1
              {call}
              ret void
            }}"""
    yield kernel("call void @f0(ptr %p)")


def linked_variables(size: int) -> Iterator[str]:
    """Each function reads a variable that holds the addresses of its neighbours in a ring."""
    for n in range(size):
        yield f"""@v{n} = internal global {{ ptr, ptr }} {{ ptr @v{(n + 1) % size}, ptr @v{(n - 1) % size} }}
            define internal ptr @f{n}() {{
              %next = load ptr, ptr @v{n}
              ret ptr %next
            }}"""
    yield kernel("\n".join(f"%a{n} = call ptr @f{n}()\nstore ptr %a{n}, ptr %p" for n in range(size)))


def callback_table(size: int) -> Iterator[str]:
    """Half of the functions are in one table, and each of the others calls through it."""
    half = range(size // 2)
    entries = ", ".join(f"ptr @target{n}" for n in half)
    yield f"@table = internal constant [{len(half)} x ptr] [{entries}]"
    for n in half:
        yield f"""define internal i32 @target{n}(i32 %x) {{
              ret i32 {n}
            }}
            define internal void @f{n}(ptr %p, i32 %i) {{
              %slot = getelementptr ptr, ptr @table, i32 %i
              %callee = load ptr, ptr %slot
              %x = call i32 %callee(i32 {n})
              store i32 %x, ptr %p
              ret void
            }}"""
    yield kernel("\n".join(f"call void @f{n}(ptr %p, i32 %i)" for n in half))


def virtual_calls(size: int) -> Iterator[str]:
    """Each method makes an object of the next class, and calls it through its vtable."""
    for n in range(size):
        call = f"""%object = alloca ptr
              store ptr @vtable{n + 1}, ptr %object
              %vtable = load ptr, ptr %object
              %method = load ptr, ptr %vtable
              call void %method(ptr %p)"""
        yield f"""@vtable{n} = internal constant [1 x ptr] [ptr @f{n}]
            define internal void @f{n}(ptr %p) {{
              {call if n + 1 < size else "store i32 1, ptr %p"}
              ret void
            }}"""
    yield kernel("call void @f0(ptr %p)")


def variadic_calls(size: int) -> Iterator[str]:
    """Each function is variadic, and may trap."""
    yield "declare void @llvm.va_start.p0(ptr)\ndeclare void @llvm.trap()"
    for n in range(size):
        call = f"call void (ptr, ...) @f{n + 1}(ptr %p, i32 %x)" if n + 1 < size else "call void @llvm.trap()"
        yield f"""define internal void @f{n}(ptr %p, ...) {{
              %list = alloca ptr
              call void @llvm.va_start.p0(ptr %list)
              %x = va_arg ptr %list, i32
              store i32 %x, ptr %p
              {call}
              ret void
            }}"""
    yield kernel("call void (ptr, ...) @f0(ptr %p, i32 %i)")


def tagged_pointers(size: int) -> Iterator[str]:
    """Each function has a string in one table, and copies a letter through pointers that it loads from memory."""
    entries = ", ".join(f"ptr @text{n}" for n in range(size))
    yield f"@table = internal constant [{size} x ptr] [{entries}]"
    for n in range(size):
        yield f"""@text{n} = private constant [6 x i8] c"{n:05}\\00"
            define internal void @f{n}(ptr %p, i32 %i) {{
              %own = alloca i8
              store ptr %own, ptr %p
              %slot = getelementptr ptr, ptr @table, i32 %i
              %text = load ptr, ptr %slot
              %letter = load i8, ptr %text
              %to = load ptr, ptr %p
              store i8 %letter, ptr %to
              ret void
            }}"""
    yield kernel("\n".join(f"call void @f{n}(ptr %p, i32 %i)" for n in range(size)))


def irreducible_loops(size: int) -> Iterator[str]:
    """Each function has a cycle with two entries."""
    for n in range(size):
        yield f"""define internal void @f{n}(ptr %p, i1 %c) {{
              br i1 %c, label %a, label %b
            a:
              store i32 {n}, ptr %p
              br label %b
            b:
              %again = load volatile i1, ptr %p
              br i1 %again, label %a, label %end
            end:
              ret void
            }}"""
    yield kernel("\n".join(f"call void @f{n}(ptr %p, i1 true)" for n in range(size)))


SHAPES: dict[str, Callable[[int], Iterator[str]]] = {
    "Flat pointers down a chain of calls": flat_calls,
    "Variables in a ring of addresses": linked_variables,
    "Many calls through one table": callback_table,
    "A chain of virtual calls": virtual_calls,
    "A chain of variadic calls": variadic_calls,
    "Tagged pointers and a table of strings": tagged_pointers,
    "Loops with two entries": irreducible_loops,
}
# These passes run only for a device that has no generic pointers.
FOR_OPENCL_1_2 = (tagged_pointers, irreducible_loops)


def measure(tool: Path, assembler: Path, shape: Callable[[int], Iterator[str]], size: int, folder: Path) -> Process:
    module = folder / "module.bc"
    text = "\n".join(['target triple = "spirv64"', *shape(size)])
    subprocess.run([assembler, "-o", module], input=text, text=True, check=True)
    flags = ["--spirv-device=opencl1.2"] if shape in FOR_OPENCL_1_2 else []
    runs = [run([tool, *flags, module]) for _ in range(RUNS)]
    if not all(runs):
        sys.exit(f"{tool} failed on a generated module")
    return min((done for done in runs if done), key=lambda done: done.seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, required=True, help="the folder that holds llvm-spirv")
    parser.add_argument("--llvm", type=Path, required=True, help="the folder that holds llvm-as")
    args = parser.parse_args()
    print("| Module | 1,000 functions | 10,000 functions | Time | Memory |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name, shape in SHAPES.items():
            small, large = (
                measure(args.bin / "llvm-spirv", args.llvm / "llvm-as", shape, size, Path(folder)) for size in SIZES
            )
            sizes = " | ".join(f"{done.seconds * 1000:.0f} ms, {done.kibibytes // 1024} MiB" for done in (small, large))
            time, memory = large.seconds / small.seconds, large.kibibytes / small.kibibytes
            print(f"| {name} | {sizes} | {time:.1f} | {memory:.1f} |")


if __name__ == "__main__":
    main()
