# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Prints a kernel that does each operation on bfloats or halves twice: on constants, for LLVM to fold, and at run time.

Word N of `out` counts the cases in which operation N agrees.

Usage: short_float_rounding.py bfloat|half [CLINFO.json]
"""

import itertools
import json
import random
import struct
import sys
from pathlib import Path

CASES = 400
rng = random.Random(1)
SHORT = sys.argv[1]
FRACTION, ONE, INFINITY = {"bfloat": (7, 0x3F80, 0x7F80), "half": (10, 0x3C00, 0x7C00)}[SHORT]
SIGN, OCTAVE = 0x8000, 1 << FRACTION
# Zeros, subnormals, the least normal, numbers around 1, the largest, infinity and both kinds of NaN.
EDGES = [0, SIGN, 1, SIGN + 3, OCTAVE - 1, OCTAVE, ONE - OCTAVE, ONE - 1, ONE, SIGN + ONE + 1, ONE - 8 * OCTAVE]
EDGES += [INFINITY - 1, SIGN + INFINITY - 1, INFINITY, INFINITY + OCTAVE // 2 + 1, SIGN + INFINITY + 1]
BITS = {SHORT: 16, "float": 32, "double": 64}


def pad(cases, make):
    return cases + [make() for _ in range(CASES - len(cases))]


def near_one():
    return rng.getrandbits(1) << 15 | rng.randrange(ONE - 7 * OCTAVE, ONE + 7 * OCTAVE)


def pairs():
    return pad(list(itertools.product(EDGES, EDGES)), lambda: (near_one(), near_one()))


def triples():
    # These products are halfway between two results, so the least addend decides. Then one that overflows alone.
    one_and_a_half = ONE + OCTAVE // 2
    addends = [0, *(sign + c for c in (1, ONE // 2, ONE - 14 * OCTAVE) for sign in (0, SIGN))]
    ties = [(a, one_and_a_half, c) for a in (ONE + 1, ONE + 3, SIGN + ONE + 5) for c in addends]
    ties.append((INFINITY - 1, one_and_a_half, SIGN + INFINITY - 1))
    edges = rng.sample(list(itertools.product(EDGES, repeat=3)), 200)
    return pad([*ties, *edges], lambda: (near_one(), near_one(), near_one()))


def has_subnormal_floats():
    if len(sys.argv) < 3:
        return True
    device = json.loads(Path(sys.argv[2]).read_text())["devices"][0]["online"][0]
    return "CL_FP_DENORM" in device["CL_DEVICE_SINGLE_FP_CONFIG"]["config"]


def promised(cases):
    """The least bfloats are subnormal as floats, or give such results, which a device's fmod and fma may flush."""
    if has_subnormal_floats():
        return cases
    kept = [case for case in cases if not any(0 < bits % SIGN <= OCTAVE for bits in case)]
    return pad(kept, lambda: tuple(near_one() for _ in cases[0]))


def widen(short):
    """The bits of the same number as a float."""
    if SHORT == "bfloat":
        return short << 16
    return struct.unpack("I", struct.pack("f", *struct.unpack("e", struct.pack("H", short))))[0]


def floats(ty):
    """Each is a short float or halfway between two, or the nearest number on either side of that."""
    shorts = EDGES + [near_one() for _ in range(50)]
    points = [widen(short) | more for short in shorts for more in (0, 1 << (22 - FRACTION))]
    if ty == "double":
        points = [struct.unpack("Q", struct.pack("d", *struct.unpack("f", struct.pack("I", p))))[0] for p in points]
    cases = [((point + step) % 2 ** BITS[ty],) for point in points for step in (-1, 0, 1)]
    return pad(cases, lambda: (rng.getrandbits(BITS[ty]),))


def integers(width):
    def near_tie():
        tie = (rng.randrange(2 * OCTAVE, 4 * OCTAVE) | 1) << rng.randrange(width - 8 if SHORT == "bfloat" else 6)
        return ((tie + rng.choice((-1, 0, 1))) * rng.choice((-1, 1)) % 2**width,)

    return pad([(0,), (1,), (2**width - 1,), (2 ** (width - 1),), (2 ** (width - 1) - 1,)], near_tie)


def binary(name, cases):
    return f"{name} {{T}} {{0}}, {{1}}", SHORT, SHORT, cases


def call(name, cases, result=SHORT):
    arguments = ", ".join(f"{{T}} {{{i}}}" for i in range(len(cases[0])))
    return f"call {{R}} @llvm.{name}({arguments})", SHORT, result, cases


def cast(name, source, result, cases):
    return f"{name} {{T}} {{0}} to {{R}}", source, result, cases


SINGLES = pad([(edge,) for edge in EDGES], lambda: (rng.getrandbits(16),))
OPERATIONS = [
    *(binary(name, pairs()) for name in ("fadd", "fsub", "fmul", "fdiv")),
    binary("frem", promised(pairs())),
    ("fcmp olt {T} {0}, {1}", SHORT, "i1", pairs()),
    call("fma", promised(triples())),
    call("minimum", pairs()),
    call("fptosi.sat", SINGLES, "i32"),
    cast("fpext", SHORT, "double", SINGLES),
    *(cast("fptrunc", ty, SHORT, floats(ty)) for ty in ("float", "double")),
    *(cast(name, f"i{width}", SHORT, integers(width)) for name in ("sitofp", "uitofp") for width in (32, 64, 100)),
]


def constant(ty, bits):
    return f"bitcast (i{BITS[ty]} {bits} to {ty})" if ty in BITS else str(bits)


def print_check(number, text, source, result, cases):
    def spell(operands, shape):
        return text.format(*operands, T=shape(source), R=shape(result))

    by_operand = zip(*cases, strict=True)
    columns = [", ".join(f"{source} {constant(source, bits)}" for bits in column) for column in by_operand]
    for i, column in enumerate(columns):
        print(f"@in{number}.{i} = internal addrspace(2) constant [{CASES} x {source}] [{column}]")
    print(f"define spir_func i32 @check{number}() noinline {{\nentry:\n  %wanted = alloca [{CASES} x {result}]")
    print(f"  %folded = {spell([f'<{column}>' for column in columns], lambda ty: f'<{CASES} x {ty}>')}")
    for i in range(CASES):
        print(f"  %lane{i} = extractelement <{CASES} x {result}> %folded, i32 {i}")
        so_far = f"%list{i}" if i else "poison"
        print(f"  %list{i + 1} = insertvalue [{CASES} x {result}] {so_far}, {result} %lane{i}, {i}")
    print(f"  store [{CASES} x {result}] %list{CASES}, ptr %wanted\n  br label %loop\nloop:")
    print("  %i = phi i64 [0, %entry], [%next, %loop]\n  %count = phi i32 [0, %entry], [%sum, %loop]")
    for i in range(len(columns)):
        print(f"  %at{i} = getelementptr {source}, ptr addrspace(2) @in{number}.{i}, i64 %i")
        print(f"  %x{i} = load {source}, ptr addrspace(2) %at{i}")
    print(f"  %got = {spell(['%x0', '%x1', '%x2'], str)}")
    print(f"  %at = getelementptr {result}, ptr %wanted, i64 %i\n  %want = load {result}, ptr %at")
    bits = f"i{BITS[result]}" if result in BITS else result
    print(f"  %a = bitcast {result} %got to {bits}\n  %b = bitcast {result} %want to {bits}")
    print(f"  %same = icmp eq {bits} %a, %b")
    if result in BITS:
        print(f"  %nan.a = fcmp uno {result} %got, %got\n  %nan.b = fcmp uno {result} %want, %want")
        print("  %nans = and i1 %nan.a, %nan.b\n  %agree = or i1 %same, %nans")
    print(f"  %one = zext i1 {'%agree' if result in BITS else '%same'} to i32\n  %sum = add i32 %count, %one")
    print(f"  %next = add i64 %i, 1\n  %again = icmp ult i64 %next, {CASES}")
    print("  br i1 %again, label %loop, label %done\ndone:\n  ret i32 %sum\n}")


print('target triple = "spir64"')
for number, operation in enumerate(OPERATIONS):
    print_check(number, *operation)
print("define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {")
for number in range(len(OPERATIONS)):
    print(f"  %count{number} = call spir_func i32 @check{number}()")
    print(f"  %at{number} = getelementptr i32, ptr addrspace(1) %out, i64 {number}")
    print(f"  store i32 %count{number}, ptr addrspace(1) %at{number}")
print("  ret void\n}")
