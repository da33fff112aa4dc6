# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Reads copies of a module in which some words of the debug instructions are changed. Each must verify."""

import random
import subprocess
import sys
from array import array
from pathlib import Path

OP_EXT_INST = 12
module, damaged = Path(sys.argv[1]), Path(sys.argv[1] + ".damaged")
words = array("I", module.read_bytes())
places, results, at = [], [], 5
while at < len(words):
    size = words[at] >> 16
    if words[at] & 0xFFFF == OP_EXT_INST and words[at + 3] != 1:
        results.append(words[at + 2])
        places += range(at + 4, at + size)
    at += size

for seed in range(int(sys.argv[2])):
    dice = random.Random(seed)
    copy = array("I", words)
    for place in dice.sample(places, 1 + seed % 24):
        copy[place] = dice.choice([dice.choice(results), dice.randrange(words[3]), dice.randrange(36), 0xFFFFFFFF])
    damaged.write_bytes(copy.tobytes())
    read = subprocess.run(["llvm-spirv", "-r", damaged, "-o", "-"], capture_output=True, check=False)
    check = ["opt", "-mtriple=x86_64", "-passes=verify", "-disable-output"]
    done = read if read.returncode else subprocess.run(check, input=read.stdout, capture_output=True, check=False)
    if done.returncode or done.stderr:
        sys.exit(f"seed {seed}: status {done.returncode}\n{done.stderr.decode(errors='replace')}")
