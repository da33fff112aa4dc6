# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Sends signals to the command while it has temporary files, and checks what is left."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

KERNEL = sys.argv[1]
SIGNALS = [signal.SIGTERM, signal.SIGINT, signal.SIGHUP]


def interrupt(arguments, number, is_busy, inherited=signal.SIG_DFL, env=None):
    child = subprocess.Popen(["llvm-spirv", *arguments], env=env, preexec_fn=lambda: signal.signal(number, inherited))
    while child.poll() is None and not is_busy():
        time.sleep(0.001)
    child.send_signal(number)
    return child.wait()


inputs = [shutil.copy(KERNEL, f"k{index}.ll") for index in range(500)]
out = Path("out")


def interrupt_batch(number, inherited):
    shutil.rmtree(out, ignore_errors=True)
    status = interrupt(["-j4", "--output-dir=out", *inputs], number, lambda: any(out.glob("*")), inherited)
    assert all(path.suffix == ".spv" for path in out.iterdir()), list(out.iterdir())
    return status


# The threads race with the signal, so each is sent many times. On a busy machine a batch may end first.
for number in SIGNALS:
    assert {interrupt_batch(number, signal.SIG_DFL) for _ in range(15)} - {0} == {-number}

# As under nohup.
assert interrupt_batch(signal.SIGHUP, signal.SIG_IGN) == 0
assert len(list(out.iterdir())) == len(inputs)

# The files that hold the streams of spirv-val, here one that waits for the command to end.
scratch, validator, started = Path("scratch"), Path("bin/spirv-val"), Path("started")
scratch.mkdir()
validator.parent.mkdir()
validator.write_text("#!/bin/sh\ntouch started\nwhile kill -0 $PPID; do sleep 0.1; done\n")
validator.chmod(0o755)
env = os.environ | {"TMPDIR": str(scratch.resolve()), "PATH": f"{validator.parent.resolve()}:{os.environ['PATH']}"}
for number in SIGNALS:
    started.unlink(missing_ok=True)
    assert interrupt(["--spirv-validate", KERNEL, "-o", "k.spv"], number, started.exists, env=env) == -number
    assert not any(scratch.iterdir()), list(scratch.iterdir())
