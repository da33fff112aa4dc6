# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Fails unless each option in the help on standard input has a test in the folder that is named.

A test starts with a line "Option --name: what it does", and runs that option before the next such line.
"""

import re
import sys
from pathlib import Path

listed = set(re.findall(r"^  (--?[\w-]+)", sys.stdin.read(), re.M))
assert listed, "the help lists no option"

tested = set()
for path in Path(sys.argv[1]).glob("*.*"):
    _, *parts = re.split(r"^[;/ ]*Option (--?[\w-]+):", path.read_text(encoding="utf-8"), flags=re.M)
    for option, text in zip(parts[::2], parts[1::2], strict=True):
        if re.search(rf"RUN[:].*[ (]{option}(?![a-z-])", text):
            tested.add(option)

faults = [f"{option} has no test" for option in sorted(listed - tested)]
faults += [f"{option} is tested, but --help does not list it" for option in sorted(tested - listed)]
sys.exit("\n".join(faults) or 0)
