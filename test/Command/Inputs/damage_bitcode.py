# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Damages bitcode at one place after another, and writes its kernel `chosen` each time.

No run may crash. Some damage must be refused, and some must lie in a body that only the whole module needs.

Usage: damage_bitcode.py BITCODE
"""

import subprocess
import sys
from pathlib import Path


def write(bitcode, *options):
    return subprocess.run(["llvm-spirv", *options], input=bitcode, capture_output=True, timeout=60)


sound = Path(sys.argv[1]).read_bytes()
wanted = write(sound, "--entry-point=chosen").stdout
refused = unread = 0
for at in range(4, len(sound), 8):
    damaged = sound[:at] + bytes([sound[at] ^ 0x55]) + sound[at + 1 :]
    done = write(damaged, "--entry-point=chosen")
    assert 0 <= done.returncode <= 26, f"byte {at}: status {done.returncode}"
    refused += done.returncode != 0
    if not unread and done.stdout == wanted:
        unread += b"the bitcode cannot be read" in write(damaged).stderr
assert refused and unread, (refused, unread)
