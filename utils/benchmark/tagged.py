# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Times an access through a tagged pointer beside one through an inferred pointer, on the first OpenCL device found.

docs/performance.md has the method.
"""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

RUNS, ROUNDS, STEPS = 3, 500_000, 200

# For each loop: the index of a load, and what goes on to the next step. The buffer is all zeros.
LOOPS = {
    "Each load gives the index of the next": ("%carried", "or"),
    "A sum of independent loads": ("%step", "add"),
}
KERNEL = """
target triple = "spirv64"
define spir_kernel void @k(ptr %in, ptr %out) {{
start:
  %own = alloca [4 x i32]
  store [4 x i32] zeroinitializer, ptr %own
  %rounds = load i32, ptr %in
  %never = icmp eq i32 %rounds, -1
  %either = select i1 %never, ptr %own, ptr %out
  br label %outer
outer:
  %round = phi i32 [0, %start], [%next.round, %latch]
  %first = phi i32 [0, %start], [%next, %latch]
  br label %inner
inner:
  %step = phi i32 [0, %outer], [%next.step, %inner]
  %carried = phi i32 [%first, %outer], [%next, %inner]
  %start.of.row = getelementptr i32, ptr {pointer}, i32 %first
  %slot = getelementptr i32, ptr %start.of.row, i32 {index}
  %loaded = load i32, ptr %slot
  %next = {combine} i32 %carried, %loaded
  %next.step = add i32 %step, 1
  %more.steps = icmp ult i32 %next.step, {steps}
  br i1 %more.steps, label %inner, label %latch
latch:
  %next.round = add i32 %round, 1
  %more.rounds = icmp ult i32 %next.round, %rounds
  br i1 %more.rounds, label %outer, label %end
end:
  %result = add i32 %next, %next.round
  store i32 %result, ptr %out
  ret void
}}
"""


def time_run(runner: Path, module: Path, rounds: int) -> float:
    start = time.perf_counter()
    done = subprocess.run([runner, module, "--", str(rounds)], check=True, capture_output=True, text=True)
    seconds = time.perf_counter() - start
    assert done.stdout == f"out: {rounds:x}\n", done.stdout
    return seconds


def time_access(folder: Path, tools: Path, pointer: str, loop: str) -> float:
    """Nanoseconds for each access: the time of many rounds, less that of one."""
    module = folder / "kernel.spv"
    index, combine = LOOPS[loop]
    text = KERNEL.format(pointer=pointer, index=index, combine=combine, steps=STEPS)
    subprocess.run([tools / "llvm-spirv", "--spirv-device=opencl1.2", "-o", module], input=text, text=True, check=True)
    one, many = (min(time_run(tools / "llvm-spirv-run", module, n) for _ in range(RUNS)) for n in (1, 1 + ROUNDS))
    return (many - one) * 1e9 / (ROUNDS * STEPS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, required=True, help="the folder that holds llvm-spirv and llvm-spirv-run")
    args = parser.parse_args()
    print("| Loop | Inferred | Tagged | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for loop in LOOPS:
            inferred, tagged = (time_access(Path(folder), args.bin, pointer, loop) for pointer in ("%out", "%either"))
            print(f"| {loop} | {inferred:.2f} ns | {tagged:.2f} ns | {tagged / inferred:.1f} |")


if __name__ == "__main__":
    main()
