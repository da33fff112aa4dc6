# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""The benchmark's inputs: the OpenCL kernels of two Debian packages, compiled by clang."""

import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Program:
    name: str
    package: str
    folder: str
    sources: tuple[str, ...]
    flags: tuple[str, ...]
    optimisations: tuple[str, ...]


# What hashcat defines when it builds a kernel for a dictionary attack on a CPU.
HASHCAT_MACROS = {
    "KERNEL_STATIC": 1,
    "INCLUDE_PATH": ".",
    "XM2S(x)": "#x",
    "M2S(x)": "XM2S(x)",
    **{"VENDOR_ID": 64, "DEVICE_TYPE": 2, "LOCAL_MEM_TYPE": 2, "VECT_SIZE": 1},
    **{"ATTACK_MODE": 0, "ATTACK_KERN": 0, "ATTACK_EXEC": 11, "KERN_TYPE": 0},
    **{"DGST_ELEM": 8, **{f"DGST_R{n}": n for n in range(4)}},
}

PROGRAMS = [
    Program("darktable", "darktable", "darktable/kernels", ("*.cl",), (), ("-O0", "-O2", "-O2 -g")),
    Program(
        "hashcat",
        "hashcat-data",
        "hashcat/OpenCL",
        ("m00100_a0-pure.cl", "m01400_a0-pure.cl", "m00500-pure.cl"),
        tuple(f"-D{name}={value}" for name, value in HASHCAT_MACROS.items()),
        ("-O0",),
    ),
]


def unpack(package: str, into: Path) -> None:
    """Downloads a package without installing it."""
    if into.exists():
        return
    into.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=into.parent) as scratch:
        subprocess.run(["apt-get", "download", "-qq", "-oAPT::Sandbox::User=root", package], cwd=scratch, check=True)
        subprocess.run(["dpkg", "-x", *Path(scratch).glob("*.deb"), "files"], cwd=scratch, check=True)
        Path(scratch, "files").rename(into)


def build(clang: Path, folder: Path) -> dict[str, list[Path]]:
    """Gives the bitcode files of each program at each optimisation. They are kept in the folder."""
    sets: dict[str, list[Path]] = {}
    commands: list[list[str | Path]] = []
    for program in PROGRAMS:
        unpack(program.package, folder / program.package)
        sources = folder / program.package / "usr/share" / program.folder
        for optimisation in program.optimisations:
            outputs = sets[f"{program.name}, `{optimisation}`"] = []
            for source in sorted(path for pattern in program.sources for path in sources.glob(pattern)):
                outputs.append(folder / f"{program.name}-{source.stem}{optimisation.replace(' ', '')}.bc")
                flags = [*optimisation.split(), *program.flags, f"-I{sources}", "-cl-std=CL1.2", "-w"]
                if not outputs[-1].exists():
                    commands.append([clang, "--target=spir64", "-c", "-emit-llvm", *flags, source, "-o", outputs[-1]])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda command: subprocess.run(command, check=True), commands))
    return sets
