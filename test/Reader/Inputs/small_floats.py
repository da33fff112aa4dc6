# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Prints a module that converts constants to floats of 8 bits, with what each must give.

The answers come from searching the list of every value of the format, with exact fractions.
"""

from fractions import Fraction

# Bits of the fraction, the bias, the largest finite code, and the code for an overflow.
FORMATS = {"E4M3": (3, 7, 0x7E, 0x7F), "E5M2": (2, 15, 0x7B, 0x7C)}


def decode(code, fraction_bits, bias):
    exponent, fraction = divmod(code, 1 << fraction_bits)
    significand = fraction + (1 << fraction_bits if exponent else 0)
    return significand * Fraction(2) ** (max(exponent, 1) - bias - fraction_bits)


def encode(number, name, mode, saturates):
    fraction_bits, bias, largest, overflow = FORMATS[name]
    # One more than the largest stands for all that is out of range.
    values = [decode(code, fraction_bits, bias) for code in range(largest + 2)]
    size = min(abs(number), values[-1])
    below = max(code for code, value in enumerate(values) if value <= size)
    above = below if values[below] == size else below + 1
    if mode == "RTE":
        code = min(below, above, key=lambda c: (abs(values[c] - size), c % 2))
    else:
        code = above if mode == ("RTN" if number < 0 else "RTP") else below
    if code > largest:
        code = largest if saturates else overflow
    return code | (0x80 if number < 0 else 0)


def sources(name):
    fraction_bits, bias, largest, _ = FORMATS[name]
    for code in (0, 1, 1 << fraction_bits, 0x39, largest):
        low, high = (decode(c, fraction_bits, bias) for c in (code, code + 1))
        for part in (Fraction(1, 2) - Fraction(1, 4096), Fraction(1, 2), Fraction(1, 2) + Fraction(1, 4096)):
            yield "OpFConvert", "float", low + (high - low) * part
        # Rounding this to a float first would make it a tie.
        yield "OpFConvert", "double", -(low + (high - low) * (Fraction(1, 2) + Fraction(1, 2**40)))
    yield "OpFConvert", "float", Fraction(1, 2**140)
    yield "OpFConvert", "float", Fraction(-(2**100))
    for number in (0, 19, -19, 2**31 - 1, -(2**31)):
        yield "OpConvertSToF", "int", number
    yield "OpConvertUToF", "int", 2**32 - 1


decorations, constants, body = [], [], []
for name in FORMATS:
    for opcode, source_type, number in sources(name):
        for mode in ("RTE", "RTZ", "RTP", "RTN"):
            for saturates in (False, True):
                n = len(constants)
                literal = number % 2**32 if source_type == "int" else float(number).hex()
                constants.append(f"%in{n} = OpConstant %{source_type} {literal}")
                decorations.append(f"OpDecorate %out{n} FPRoundingMode {mode}")
                if saturates:
                    decorations.append(f"OpDecorate %out{n} SaturatedToLargestFloat8NormalConversionEXT")
                code = encode(number, name, mode, saturates)
                body.append(f"; CHECK-NEXT: store volatile i8 {code - 256 * (code >= 128)},")
                body.append(f"%out{n} = {opcode} %{name} %in{n}\nOpStore %to_{name} %out{n} Volatile")

print(
    """OpCapability Addresses
OpCapability Kernel
OpCapability Float64
OpCapability Float8EXT
OpExtension "SPV_EXT_float8"
OpMemoryModel Physical32 OpenCL
OpEntryPoint Kernel %k "k"
""",
    *decorations,
    """%void = OpTypeVoid
%int = OpTypeInt 32 0
%float = OpTypeFloat 32
%double = OpTypeFloat 64
%E4M3 = OpTypeFloat 8 Float8E4M3EXT
%E5M2 = OpTypeFloat 8 Float8E5M2EXT
%first = OpTypePointer CrossWorkgroup %E4M3
%second = OpTypePointer CrossWorkgroup %E5M2
%type = OpTypeFunction %void %first %second""",
    *constants,
    """; CHECK: define spir_kernel
%k = OpFunction %void None %type
%to_E4M3 = OpFunctionParameter %first
%to_E5M2 = OpFunctionParameter %second
%entry = OpLabel""",
    *body,
    "OpReturn\nOpFunctionEnd",
    sep="\n",
)
