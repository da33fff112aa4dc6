# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Times this translator beside the Khronos library and llc, on the kernels of packaged programs.

docs/performance.md has the method.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import partial
from itertools import repeat
from pathlib import Path
from statistics import geometric_mean

import kernels
import plot

LIBRARY_RUNS, COMMAND_RUNS, CPU_LIMIT_SECONDS = 7, 3, 60
KHRONOS_LIBRARY = "lib/libLLVMSPIRVLib.so.22.1"
COLUMNS = [
    *("Writing", "Reading", "Command", "`llc`", "Memory", "Bitcode writer", "Bitcode reader"),
    *("SPIR-V", "IR read back", "Reading and `-O2`"),
]
PLOTTED = [
    "Writing, against the Khronos library",
    "Reading, against the Khronos library",
    "The command, against a process that calls the Khronos library",
    "The command, against llc's SPIR-V backend",
]


@dataclass(frozen=True)
class Process:
    printed: str
    seconds: float
    kibibytes: int


def limit() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_LIMIT_SECONDS, CPU_LIMIT_SECONDS))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def run(command: list[str | Path], environment: dict[str, str] | None = None) -> Process | None:
    """Nothing if the command fails."""
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment, preexec_fn=limit
    ) as child:
        assert child.stdout
        printed = child.stdout.read().decode()
        _, child.returncode, usage = os.wait4(child.pid, 0)
    return None if child.returncode else Process(printed, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)


def quickest(command: list[str | Path], environment: dict[str, str] | None = None) -> Process | None:
    runs: list[Process] = []
    while len(runs) < COMMAND_RUNS and sum(r.seconds for r in runs) < 0.5:
        if not (done := run(command, environment)):
            return None
        runs.append(done)
    return min(runs, key=lambda r: r.seconds)


def make_environment(khronos: Path) -> dict[str, str]:
    """The Khronos library needs a newer C++ runtime, so each subject of the stopwatch gets it."""
    return {**os.environ, "LD_PRELOAD": str(khronos / "lib/libstdc++.so.6")}


def time_call(subject: str | Path, file: Path, args: argparse.Namespace) -> float | None:
    """In milliseconds. Stopwatch.cpp lists the subjects."""
    done = run([args.bin / "llvm-spirv-stopwatch", subject, str(LIBRARY_RUNS), file], make_environment(args.khronos))
    return float(done.printed) if done else None


def measure(module: Path, spirv: Path, args: argparse.Namespace) -> list[float | None]:
    """For each of COLUMNS, the other side's figure divided by ours, or nothing if the other side failed."""
    stopwatch, khronos = args.bin / "llvm-spirv-stopwatch", args.khronos / KHRONOS_LIBRARY
    environment = make_environment(args.khronos)
    time = partial(time_call, args=args)

    def take_trip(subject: str | Path) -> list[float]:
        """The size of the SPIR-V, the size of the IR, and the time to read and optimise. Empty if that fails."""
        done = run([stopwatch, subject, str(COMMAND_RUNS), module, "--trip"], environment)
        return [float(figure) for figure in done.printed.split()] if done else []

    own_trip = take_trip("ours")
    ours = quickest([args.bin / "llvm-spirv", module, "-o", spirv])
    writing, reading = time("ours", module), time("ours", spirv)
    if not (ours and writing and reading and own_trip):
        sys.exit(f"error: this translator failed on {module}")
    theirs = quickest([stopwatch, khronos, "1", module], environment)
    llc = quickest([args.llvm / "llc", "-O0", "-mtriple=spirv64", "-filetype=obj", module, "-o", os.devnull])
    pairs = [
        (time(khronos, module), writing),
        (time(khronos, spirv), reading),
        (theirs.seconds if theirs else None, ours.seconds),
        (llc.seconds if llc else None, ours.seconds),
        (theirs.kibibytes if theirs else None, ours.kibibytes),
        (time("bitcode", module), writing),
        (time("bitcode", spirv), reading),
        *zip(take_trip(khronos) or repeat(None), own_trip, strict=False),
    ]
    return [other / own if other else None for other, own in pairs]


def mean(ratios: tuple[float | None, ...]) -> float | None:
    known = [ratio for ratio in ratios if ratio]
    return geometric_mean(known) if known else None


def cell(ratios: tuple[float | None, ...]) -> str:
    average, failed = mean(ratios), ratios.count(None)
    if not average:
        return "all failed"
    digits = 1 if average >= 2 else 2
    return f"{average:.{digits}f}" + (f" ({failed} failed)" if failed else "")


def make_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--bin", type=Path, required=True, help="the folder of llvm-spirv and llvm-spirv-stopwatch")
    parser.add_argument("--llvm", type=Path, required=True, help="the folder of clang and llc")
    parser.add_argument("--khronos", type=Path, required=True, help="where the Khronos library is installed")
    parser.add_argument("--kernels", type=Path, required=True, help="the folder to keep the inputs in")
    return parser


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--plot", type=Path, required=True, help="the SVG file to write")
    args = parser.parse_args()

    sets = kernels.build(args.llvm / "clang", args.kernels.resolve())
    print("| Kernels | Modules | " + " | ".join(COLUMNS) + " |\n" + "|---" * (len(COLUMNS) + 2) + "|")
    means: dict[str, list[float | None]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for name, modules in sets.items():
            columns = list(zip(*(measure(m, Path(scratch, "module.spv"), args) for m in modules), strict=True))
            print(f"| {name} | {len(modules)} | " + " | ".join(map(cell, columns)) + " |", flush=True)
            means[name.replace("`", "")] = [mean(column) for column in columns]
    print("| Mean of the rows | | " + " | ".join(cell((mean(c),)) for c in zip(*means.values(), strict=True)) + " |")
    args.plot.write_text(plot.bars("Times as fast", PLOTTED, {n: m[: len(PLOTTED)] for n, m in means.items()}))
    print(f"\nThe plot is in {args.plot}")


if __name__ == "__main__":
    main()
