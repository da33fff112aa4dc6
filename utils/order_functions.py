# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Lists the functions that llvm-spirv runs on small kernels, so that the linker can put them side by side.

They are a sixth of the command's code, but would lie on nearly all of its pages, and the system maps those at each
start. Run this on a build without assertions. It needs Valgrind and binutils.
"""

import argparse
import re
import subprocess
import tempfile
from collections import defaultdict
from itertools import islice
from pathlib import Path

from train import CXX_LEVELS, LEVELS, ROOT, make_modules

# The modules come in order of size, and these have one kernel or two.
MODULES = 2 * (len(LEVELS) + len(CXX_LEVELS))
HEADER = "# Made by utils/order_functions.py. A name that is missing or out of date costs only time.\n"


def trace_functions(command: list[str | Path], folder: Path) -> set[str]:
    calls = folder / "calls"
    options = ["--quiet", "--tool=callgrind", "--demangle=no", "--compress-strings=no", f"--callgrind-out-file={calls}"]
    subprocess.run(["valgrind", *options, *command], check=True)
    # In a recursive call, a name ends in '2.
    return set(re.findall(r"^fn=([^'\n]+)", calls.read_text(), re.MULTILINE))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", type=Path, required=True, help="llvm-spirv")
    parser.add_argument("--clang", type=Path, required=True, help="a clang whose bitcode the tool reads")
    args = parser.parse_args()
    # For each function, the modules that it was run on.
    written: defaultdict[str, list[str]] = defaultdict(list)
    read: defaultdict[str, list[str]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        tool, spirv = folder / "llvm-spirv", folder / "module.spv"
        # Valgrind 3.19 gives up on clang's DWARF 5, and needs only the symbols.
        subprocess.run(["strip", "--strip-debug", args.tool, "-o", tool], check=True)
        for module in islice(make_modules(args.clang, folder), MODULES):
            for function in trace_functions([tool, module, "-o", spirv], folder):
                written[function].append(module.name)
            for function in trace_functions([tool, "-r", spirv, "-o", folder / "back.bc"], folder):
                read[function].append(module.name)

    def place(function: str) -> tuple[int, int, list[str]]:
        """What both directions run is in the middle, and on each side the rarest is furthest from it."""
        writes, reads = written[function], read[function]
        if writes and reads:
            return 1, -max(len(writes), len(reads)), writes
        return (0, len(writes), writes) if writes else (2, -len(reads), reads)

    # Functions of one place keep their order, in which a caller is near what it calls.
    symbols = subprocess.check_output(["nm", "--numeric-sort", "--just-symbols", args.tool], text=True).split()
    functions = sorted((name for name in dict.fromkeys(symbols) if written[name] or read[name]), key=place)
    (ROOT / "tools/llvm-spirv/function-order.txt").write_text(HEADER + "\n".join(functions) + "\n")


if __name__ == "__main__":
    main()
