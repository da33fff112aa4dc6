# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Copies a module, changing only what spirv-val refuses although the debug sets allow it (docs/debug-info.md).

Usage: excuse.py IN.spv OUT.spv
"""

import sys
from array import array
from pathlib import Path

EXT_INST_IMPORT, EXT_INST, TYPE_INT, CONSTANT, STRING = 11, 12, 21, 43, 7
NONE, BASIC, QUALIFIER, VECTOR, TYPEDEF, MEMBER, INHERITANCE = 0, 2, 4, 6, 7, 11, 12
DECLARE, VALUE, SOURCE = 28, 29, 35
# By debug instruction, the operands that are types. spirv-val takes no DebugInfoNone there, which is void or unknown.
TYPES = {3: [0], 4: [0], 5: [0], 8: range(1, 1 << 16), 11: [1], 15: [1], 18: [1], 26: [1]}

words = array("I", Path(sys.argv[1]).read_bytes())
out = words[:5]


def emit(opcode, *operands):
    out.extend([(len(operands) + 1) << 16 | opcode, *operands])


def new_id():
    out[3] += 1
    return out[3] - 1


debug_set = int32 = none = basic = string = source = None
at = 5
while at < len(words):
    opcode, operands = words[at] & 0xFFFF, list(words[at + 1 : at + (words[at] >> 16)])
    at += len(operands) + 1
    if opcode == EXT_INST_IMPORT and b"Debug" in (name := array("I", operands[1:]).tobytes()):
        debug_set, non_semantic = operands[0], name.startswith(b"NonSemantic")
    string = operands[0] if opcode == STRING else string
    int32 = operands[0] if opcode == TYPE_INT and operands[1] == 32 else int32
    if opcode != EXT_INST or operands[2] != debug_set:
        emit(opcode, *operands)
        continue

    void, result, _, code, *fields = operands
    if not basic:
        # A basic type to put in the place of others.
        if not int32:
            emit(TYPE_INT, int32 := new_id(), 32, 0)
        emit(CONSTANT, int32, constant := new_id(), 1)
        one = constant if non_semantic else 1
        emit(EXT_INST, void, basic := new_id(), debug_set, BASIC, string, constant, *[one] * (1 + non_semantic))
    none = result if code == NONE else none
    source = result if code == SOURCE else source
    fields = [basic if field == none and i in TYPES.get(code, []) else field for i, field in enumerate(fields)]
    if code in (TYPEDEF, VECTOR):
        # Any type may be the base, and a vector may be longer than four. The real base must still be a type.
        base = 1 if code == TYPEDEF else 0
        if fields[base] != none:
            emit(EXT_INST, void, new_id(), debug_set, QUALIFIER, fields[base], one)
        fields[base] = basic
        fields[1] = one if code == VECTOR else fields[1]
    elif code == DECLARE and fields[1] == none:
        # The variable is optimised out.
        code = VALUE
    elif code == INHERITANCE and non_semantic:
        # spirv-val expects the operands of the OpenCL set, so it is shown a member.
        code, fields = MEMBER, [string, fields[0], source, one, one, *fields[1:]]
    emit(EXT_INST, void, result, debug_set, code, *fields)
Path(sys.argv[2]).write_bytes(out.tobytes())
