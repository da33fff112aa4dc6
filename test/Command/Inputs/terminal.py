# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Runs a command on a terminal, and prints what it showed, with ^ for the escape character."""

import contextlib
import os
import pty
import sys

child, terminal = pty.fork()
if not child:
    os.execvpe(sys.argv[1], sys.argv[1:], {**os.environ, "TERM": "xterm"})
shown = b""
with contextlib.suppress(OSError):
    while more := os.read(terminal, 4096):
        shown += more
sys.stdout.buffer.write(shown.replace(b"\x1b", b"^").replace(b"\r", b""))
sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
