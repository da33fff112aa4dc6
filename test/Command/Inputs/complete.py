# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""complete.py SHELL SCRIPT TEST: types each TAB line of the test into the shell, on a terminal, with a tab after it."""

import os
import pty
import re
import shutil
import sys
from pathlib import Path

shell, script, test = sys.argv[1:]
cases = re.findall(r"^TAB: (.+?)  +(.+)", Path(test).read_text(), re.MULTILINE)
assert cases
shutil.copy(script, "_completion")
ARGUMENTS, SETUP = {
    "bash": (["--norc"], "source ./_completion"),
    "zsh": (["-f"], "fpath=($PWD $fpath); autoload compinit; compinit -uD"),
}[shell]

child, terminal = pty.fork()
if not child:
    os.execvpe(shell, [shell, *ARGUMENTS, "-i"], {"PATH": os.environ["PATH"], "TERM": "vt100", "HISTFILE": os.devnull})


def enter(line):
    """Types a line once the shell edits one, which it says by asking the terminal to mark what is pasted."""
    seen = b""
    while b"\x1b[?2004h" not in seen:
        seen += os.read(terminal, 4096)
    os.write(terminal, f"{line}\r".encode())


enter(f'{SETUP}; llvm-spirv() {{ echo "$*" >> {shell}.lines; }}')
for typed, _ in cases:
    enter(f"llvm-spirv {typed}\t")
enter("exit")
os.waitpid(child, 0)

# The shells differ in what they put after a folder, or after an option that may have a value.
lines = [line.rstrip("/=,") for line in Path(f"{shell}.lines").read_text().splitlines()]
wrong = [f"{typed}: {line}" for (typed, whole), line in zip(cases, lines, strict=True) if line != whole.rstrip("=")]
sys.exit("\n".join(wrong) or None)
