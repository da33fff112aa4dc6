# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Runs a page's blocks that are fenced as `shell-session NAME`. Each "$ " line must print the lines after it.

Usage: recipes.py PAGE NAME,... DRIVER_PREFIX...
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path

page, names, *driver = sys.argv[1:]
blocks = dict(re.findall(r"^```shell-session (\w+)\n(.*?)^```", Path(page).read_text(), re.M | re.S))
# Each page builds the launcher once, in its first block.
subprocess.run(re.search(r"^\$ (cc .*)", blocks["cuda"], re.M)[1], shell=True, check=True)
for name in names.split(","):
    for command, expected in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", blocks[name], re.M):
        # The tests have this build's LLVM on PATH, with no version in its names.
        command = re.sub(r"\b(clang|clang\+\+|opt)-22\b", r"\1", command)
        command = command.replace("./launch ", f"{shlex.join(driver)} ./launch ")
        printed = subprocess.run(command, shell=True, check=True, stdout=subprocess.PIPE, text=True).stdout
        assert printed == expected, f"{command}\nprinted {printed}"
