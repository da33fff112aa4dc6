# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Times each mode of the command and each API beside the Khronos library, on a small module and a large one.

docs/performance.md has the method.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import kernels
from compare import KHRONOS_LIBRARY, make_environment, make_parser, time_call
from growth import flat_calls

RUNS, ENOUGH_SECONDS = 15, 2
ROOT = Path(__file__).resolve().parents[2]
SMALL, LARGE = "darktable-sharpen-O2", "hashcat-m00500-pure-O0"
CHOSEN_KERNELS = {SMALL: "sharpen_mix", LARGE: "m00500_comp"}


@dataclass(frozen=True)
class Mode:
    name: str
    # The end of the input's name.
    suffix: str
    flags: tuple[str, ...] = ()
    has_output: bool = True


MODES = [
    Mode("Writing", ".bc"),
    Mode("Writing text", ".bc", ("--spirv-text",)),
    Mode("Writing one kernel", ".bc", ("--entry-point=KERNEL",)),
    Mode("Writing for OpenCL 1.2", ".bc", ("--spirv-device=opencl1.2",)),
    Mode("Writing a language with flat pointers", ".flat.bc"),
    Mode("Lowering, with `-s`", ".bc", ("-s",)),
    Mode("Reading", ".spv", ("-r",)),
    Mode("Reading as SPV-IR", ".spv", ("-r", "--spirv-target-env=SPV-IR")),
    Mode("Reading one kernel", ".spv", ("-r", "--entry-point=KERNEL")),
    Mode("Reading for x86-64", ".spv", ("-r", "--spirv-target-triple=x86_64-linux-gnu")),
    Mode("`--to-text`", ".spv", ("--to-text",)),
    Mode("`--to-binary`", ".spt", ("--to-binary",)),
    Mode("`--spirv-print-report`", ".spv", ("--spirv-print-report",), has_output=False),
    Mode("`--spec-const-info`", ".spv", ("--spec-const-info",), has_output=False),
]
APIS = {"The Khronos API": "ours", "The C++ API": "c++", "The C API": "c"}


def make_inputs(name: str, module: Path, args: argparse.Namespace) -> None:
    """Makes a file for each suffix of MODES, in the current folder."""
    tool = args.bin / "llvm-spirv"
    Path(f"{name}.bc").symlink_to(module)
    subprocess.run([tool, module, "-o", f"{name}.spv"], check=True)
    subprocess.run([tool, "--to-text", f"{name}.spv", "-o", f"{name}.spt"], check=True)
    if name == SMALL:
        source, flags = (ROOT / "examples/checksum.c").read_text(), ["-xc", "-O2"]
    else:
        source, flags = "\n".join(flat_calls(10_000)), ["-xir", "-w"]
    clang = [args.llvm / "clang", "--target=spirv64", *flags, "-c", "-emit-llvm", "-", "-o", f"{name}.flat.bc"]
    subprocess.run(clang, input=source, text=True, check=True)


def time_process(command: list[str | Path], environment: dict[str, str] | None = None) -> float | None:
    """The least time from start to end, in milliseconds. Nothing if the command fails."""
    times: list[float] = []
    while len(times) < RUNS and sum(times) < ENOUGH_SECONDS:
        start = time.perf_counter()
        if subprocess.run(command, capture_output=True, env=environment, check=False).returncode:
            return None
        times.append(time.perf_counter() - start)
    return min(times) * 1000


def measure(name: str, args: argparse.Namespace) -> Iterator[tuple[str, float | None, float | None]]:
    """Gives each row's name, our time and that of the Khronos translator."""
    library = args.khronos / KHRONOS_LIBRARY
    stopwatch, environment = args.bin / "llvm-spirv-stopwatch", make_environment(args.khronos)
    yardsticks = {
        end: time_process([stopwatch, library, "1", name + end], environment) for end in (".bc", ".flat.bc", ".spv")
    }
    for mode in MODES:
        flags = [flag.replace("KERNEL", CHOSEN_KERNELS[name]) for flag in mode.flags]
        output = ["-o", "output"] if mode.has_output else []
        ours = time_process([args.bin / "llvm-spirv", *flags, name + mode.suffix, *output])
        yield mode.name, ours, yardsticks[mode.suffix.replace(".spt", ".spv")]
    for job, file in ("writing", Path(f"{name}.bc")), ("reading", Path(f"{name}.spv")):
        theirs = time_call(library, file, args)
        for api, subject in APIS.items():
            yield f"{api}, {job}", time_call(subject, file, args), theirs


def main() -> None:
    args = make_parser(__doc__).parse_args()
    for folder in "bin", "llvm", "khronos", "kernels":
        setattr(args, folder, getattr(args, folder).resolve())
    modules = {
        module.stem: module for found in kernels.build(args.llvm / "clang", args.kernels).values() for module in found
    }
    rows: dict[str, list[str]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in SMALL, LARGE:
            make_inputs(name, modules[name], args)
            for row, ours, theirs in measure(name, args):
                if not ours:
                    sys.exit(f"error: this translator failed on {name}: {row}")
                rows.setdefault(row, []).extend([f"{ours:.3g} ms", f"{theirs / ours:.1f}" if theirs else "failed"])
    print("| Job | Small | Times as fast | Large | Times as fast |\n" + "|---" * 5 + "|")
    for row, cells in rows.items():
        print(f"| {row} | " + " | ".join(cells) + " |")


if __name__ == "__main__":
    main()
