# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Prints a module of one extreme shape: extreme.py SHAPE SIZE."""

import sys

PRELUDE = """119734787 66560 0 1 0
2 Capability Addresses
2 Capability Linkage
2 Capability Kernel
3 MemoryModel 2 2
5 Decorate 7 LinkageAttributes "f" Export
4 TypeInt 1 32 0
4 Constant 1 2 1
2 TypeVoid 3
3 TypeFunction 4 3
4 TypePointer 5 5 1
5 Variable 5 6 5 2"""
# Each shape's chain starts from this id.
FIRST = 10


def chain(count, line):
    return [line.format(this=FIRST + n + 1, last=FIRST + n) for n in range(count)]


def in_function(lines):
    return ["5 Function 3 7 0 4", "2 Label 8", *lines, "1 Return", "1 FunctionEnd"]


def variable_of(count):
    return [f"4 TypePointer 9 7 {FIRST + count}", *in_function([f"4 Variable 9 {FIRST + count + 1} 7"])]


def arrays(count):
    return [f"4 TypeArray {FIRST} 1 2", *chain(count, "4 TypeArray {this} {last} 2"), *variable_of(count)]


def doubled_structs(count):
    return [f"2 TypeStruct {FIRST}", *chain(count, "4 TypeStruct {this} {last} {last}"), *variable_of(count)]


def huge_arrays(count):
    return [f"4 Constant 1 {FIRST - 1} 4000000000", f"4 TypeArray {FIRST} 1 2",
            *chain(count, f"4 TypeArray {{this}} {{last}} {FIRST - 1}")]


def expressions(count):
    """Quotients of an address, which no constant can hold."""
    return [f"5 SpecConstantOp 1 {FIRST} 117 6", *chain(count, "6 SpecConstantOp 1 {this} 134 {last} 10"),
            *in_function([f"3 Store 6 {FIRST + count}"])]


def doublings(count):
    return [f"4 Constant 1 {FIRST} 1", *chain(count, "6 SpecConstantOp 1 {this} 128 {last} {last}")]


def replicated(count):
    return ["4 TypeVector 9 1 65536", *chain(count, "4 ConstantCompositeReplicateEXT 9 {this} 2")]


def entry_points(count):
    return [*(f'4 EntryPoint 6 7 "k{n}"' for n in range(count)), *in_function([])]


def phis(count):
    """Each has one entry, and would have one for each case in LLVM."""
    cases = " ".join(f"{n} 9" for n in range(count))
    return in_function([f"{3 + 2 * count} Switch 2 9 {cases}", "2 Label 9", *chain(count, "5 Phi 1 {this} 2 8")])


def loops(count):
    """Each is inside the last, and asks not to be unrolled."""
    lines = [f"2 Branch {FIRST + 1}"]
    for header in range(FIRST + 1, FIRST + 1 + 3 * count, 3):
        lines += [f"2 Label {header}", f"4 LoopMerge {header + 2} {header + 1} 2", f"2 Branch {header + 3}"]
    lines.append(f"2 Label {header + 3}")
    for header in reversed(range(FIRST + 1, FIRST + 1 + 3 * count, 3)):
        lines += [f"2 Branch {header + 1}", f"2 Label {header + 1}",
                  f"4 BranchConditional {FIRST} {header} {header + 2}", f"2 Label {header + 2}"]
    return ["2 TypeBool 9", f"3 ConstantTrue 9 {FIRST}", *in_function(lines)]


print(PRELUDE, *globals()[sys.argv[1]](int(sys.argv[2])), sep="\n")
