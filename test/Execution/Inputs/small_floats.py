# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""small_floats.py float|double

Prints a kernel that counts the wrong results of llvm.convert.{to,from}.arbitrary.fp, for each format.
"""

import bisect
import math
import struct
import sys

REAL = sys.argv[1]
BITS, PACKING = {"float": ("i32", "fI"), "double": ("i64", "dQ")}[REAL]
# The bits of exponent and of fraction, and the bias.
FORMATS = {
    "Float8E5M2": (5, 2, 15),
    "Float8E5M2FNUZ": (5, 2, 16),
    "Float8E4M3": (4, 3, 7),
    "Float8E4M3FN": (4, 3, 7),
    "Float8E4M3FNUZ": (4, 3, 8),
    "Float8E4M3B11FNUZ": (4, 3, 11),
    "Float8E3M4": (3, 4, 3),
    "Float8E8M0FNU": (8, 0, 127),
    "Float6E3M2FN": (3, 2, 3),
    "Float6E2M3FN": (2, 3, 1),
    "Float4E2M1FN": (2, 1, 1),
}
MODES = ["tonearest", "tonearestaway", "towardzero", "upward", "downward"]


def bits_of(x):
    return struct.unpack(PACKING[1], struct.pack(PACKING[0], x))[0]


def from_bits(bits):
    return struct.unpack(PACKING[0], struct.pack(PACKING[1], bits))[0]


class Format:
    def __init__(self, name):
        self.name = name
        exponent, self.fraction, self.bias = FORMATS[name]
        self.width = int(name[5])
        self.sign = 1 << (exponent + self.fraction)
        self.has_infinity = "FN" not in name
        self.unsigned_zero = name.endswith("UZ")
        special = 1 << self.fraction if self.has_infinity else int(self.width == 8 and not self.unsigned_zero)
        self.finite = self.sign - special
        # With one more, which stands for an overflow.
        self.magnitudes = [self.magnitude(code) for code in range(self.finite + 1)]

    def magnitude(self, code):
        exponent, fraction = divmod(code, 1 << self.fraction)
        if exponent or not self.fraction:
            return math.ldexp(1 + fraction / (1 << self.fraction), exponent - self.bias)
        return math.ldexp(fraction / (1 << self.fraction), 1 - self.bias)

    def decode(self, code):
        negative, rest = divmod(code, self.sign)
        if rest < self.finite and not (self.unsigned_zero and code == self.sign):
            return math.copysign(self.magnitudes[rest], -negative or 1)
        return math.copysign(math.inf if self.has_infinity and rest == self.finite else math.nan, -negative or 1)

    def encode(self, x, mode, saturates):
        negative = math.copysign(1, x) < 0
        code = max(bisect.bisect_right(self.magnitudes, abs(x)) - 1, 0)
        if code < self.finite and abs(x) > self.magnitudes[code]:
            middle = sum(self.magnitudes[code : code + 2]) / 2
            tie_goes_up = mode == "tonearestaway" or code % 2 or not self.fraction
            nearest = abs(x) > middle or (abs(x) == middle and tie_goes_up)
            code += bool({"towardzero": False, "upward": not negative, "downward": negative}.get(mode, nearest))
        code = min(code, self.finite - saturates)
        return code + self.sign * (negative and (code > 0 or not self.unsigned_zero))

    def samples(self):
        """Each of the least and the greatest values, each tie above one, and their neighbours."""
        edges = sorted({*range(min(10, self.finite)), *range(self.finite - 3, self.finite)})
        exact = [x for c in edges for x in (self.magnitudes[c], sum(self.magnitudes[c : c + 2]) / 2)]
        positive = [from_bits(max(bits_of(x) + step, 0)) for x in exact for step in (-1, 0, 1)] + [math.inf]
        return positive + [-x for x in positive if self.fraction]


def print_loop(name, source, inputs, target, expected, conversion):
    """Prints a function that counts the inputs %x for which `conversion` does not leave the expected %y."""
    count = len(inputs)
    for part, ty, values in (("in", source, inputs), ("out", target, expected)):
        print(f"@{name}.{part} = private addrspace(2) constant [{count} x {ty}]", end=" ")
        print(f"[{', '.join(f'{ty} {value}' for value in values)}]")
    print(f"""define internal spir_func i32 @{name}(i32 %start, i32 %before) {{
entry:
  br label %loop
loop:
  %i = phi i32 [%start, %entry], [%next, %loop]
  %wrong = phi i32 [%before, %entry], [%sum, %loop]
  %from = getelementptr {source}, ptr addrspace(2) @{name}.in, i32 %i
  %x = load {source}, ptr addrspace(2) %from
  {conversion}
  %to = getelementptr {target}, ptr addrspace(2) @{name}.out, i32 %i
  %right = load {target}, ptr addrspace(2) %to
  %differs = icmp ne {target} %y, %right
  %one = zext i1 %differs to i32
  %sum = add i32 %wrong, %one
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, {count}
  br i1 %again, label %loop, label %done
done:
  ret i32 %sum
}}""")
    return name


def print_checks(form):
    """Gives the names of the functions."""
    small, named = f"i{form.width}", f'metadata !"{form.name}"'
    codes = range(1 << form.width)
    widen = f"""%code = trunc i16 %x to {small}
  %real = call {REAL} @llvm.convert.from.arbitrary.fp({small} %code, {named})
  %y = bitcast {REAL} %real to {BITS}"""
    yield print_loop(f"{form.name}.from", "i16", codes, BITS, [bits_of(form.decode(code)) for code in codes], widen)
    samples = form.samples()
    # Without saturation, an overflow is poison unless there is an infinity.
    for mode, saturates in [(mode, True) for mode in MODES] + [(MODES[0], False)] * form.has_infinity:
        narrow = f"""%real = bitcast {BITS} %x to {REAL}
  %code = call {small} @llvm.convert.to.arbitrary.fp({REAL} %real, {named}, metadata !"round.{mode}", i1 {+saturates})
  %y = zext {small} %code to i16"""
        expected = [form.encode(x, mode, saturates) for x in samples]
        yield print_loop(f"{form.name}.{mode}.{saturates}", BITS, [*map(bits_of, samples)], "i16", expected, narrow)


print('target triple = "spir64"')
checks = [[*print_checks(Format(name))] for name in FORMATS]
print("define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {")
print("  %start = load i32, ptr addrspace(1) %in")
for word, functions in enumerate(checks):
    count = "1"
    for function in functions:
        print(f"  %{function} = call spir_func i32 @{function}(i32 %start, i32 {count})")
        count = f"%{function}"
    print(f"  %out{word} = getelementptr i32, ptr addrspace(1) %out, i32 {word}")
    print(f"  store i32 {count}, ptr addrspace(1) %out{word}")
print("  ret void\n}")
