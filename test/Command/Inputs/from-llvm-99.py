# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Copies bitcode, making its identification block name LLVM 99."""

import string
import sys

CHAR6 = string.ascii_lowercase + string.ascii_uppercase + string.digits


def bits(text):
    return "".join(f"{CHAR6.index(c):06b}"[::-1] for c in text)


stream = "".join(f"{byte:08b}"[::-1] for byte in sys.stdin.buffer.read())
at = stream.index(bits("LLVM"))
stream = stream[:at] + bits("LLVM99") + stream[at + 36 :]
sys.stdout.buffer.write(bytes(int(stream[i : i + 8][::-1], 2) for i in range(0, len(stream), 8)))
