# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Writes copies of a module in which some fields of the debug metadata name another node.

Each must be refused or written, never crash, and what is written must read back.
Usage: mutate.py MODULE.ll COPIES [FIRST_SEED]
"""

import random
import re
import subprocess
import sys
from pathlib import Path

SETS = ["ocl-100", "nonsemantic-shader-100", "nonsemantic-shader-200"]
# The statuses of the command's own errors. A signal gives a negative one.
LAST_STATUS = 25
# The verifier asks little of these fields and of lists, so a copy that changes only them may get through to the writer.
UNCHECKED = re.compile(r"(file|entity|extraData|baseType|value|scope): $|[{,] ?$")

module = Path(sys.argv[1])
text = module.read_text()
start = text.index("\n!0 = ")
kinds = dict(re.findall(r"^(!\d+) = (?:distinct )?(!\w*)", text, flags=re.MULTILINE))
uses = [m.span() for m in re.finditer(r"(?<!\n)!\d+\b", text) if m.start() > start]
unchecked = [use for use in uses if UNCHECKED.search(text, use[0] - 24, use[0])]


def run(*arguments):
    # The time limit only ends a hang.
    return subprocess.run(["llvm-spirv", *arguments], capture_output=True, check=False, timeout=120)


first, kept = int(sys.argv[3]) if sys.argv[3:] else 0, 0
for seed in range(first, first + int(sys.argv[2])):
    dice, copy = random.Random(seed), text
    for begin, end in sorted(dice.sample(unchecked if seed % 2 else uses, 1 + seed % 4 // 2), reverse=True):
        owner = re.match(r"!\d+", text[text.rindex("\n", 0, begin) + 1 :])[0]
        # A node of the same kind mostly passes the verifier, and may close a cycle.
        alike = [node for node, kind in kinds.items() if kind == kinds[text[begin:end]]]
        other = dice.choice([owner, "null", '!"text"', "!{}", *dice.choices([*kinds], k=4)] if seed % 5 < 3 else alike)
        copy = copy[:begin] + other + copy[end:]
    changed, written = module.with_suffix(".changed.ll"), module.with_suffix(".changed.spv")
    changed.write_text(copy)
    done = run(changed, f"-spirv-debug-info-version={SETS[seed % 3]}", "-o", written)
    if done.returncode == 0:
        kept += b"DebugInfo" in written.read_bytes()
        done = run("-r", written, "-o", "-")
    elif 0 < done.returncode <= LAST_STATUS and b"crash" not in done.stderr:
        continue
    if done.returncode:
        sys.exit(f"seed {seed}: status {done.returncode}\n{done.stderr.decode(errors='replace')[:1000]}")
if not kept:
    sys.exit("no copy reached the writer with its debug information")
print(f"{kept} copies kept their debug information")
