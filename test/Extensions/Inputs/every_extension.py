# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Takes each case of each listed extension through the command, both ways. An extension with no case fails.

Usage: every_extension.py GRAMMAR_FOLDER WORK_FOLDER [PART_OF_A_NAME]
"""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from extension_cases import Cases


class Failure(Exception):
    pass


def run(*command, may_fail=False):
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if result.returncode and not may_fail:
        raise Failure(f"{' '.join(command)}\n{result.stderr}{result.stdout}")
    return result


def expect(patterns, text, where):
    missing = [p for p in patterns if not re.search(p, text)]
    if missing:
        raise Failure(f"{where} lacks {missing}")


def allow(case, *extensions):
    return [*case.flags, "--spirv-ext=" + ",".join(["-all", *(f"+{e}" for e in [*extensions, *case.needs])])]


def check_without(extension, case, stem):
    """The same input is refused in a message that names the extension, or loses the construct."""
    result = run("llvm-spirv", f"{stem}.ll", *allow(case), "-spirv-text", "-o", "-", may_fail="refused" in case.without)
    if result.returncode or "dropped" not in case.without:
        # Of an extension's two names, the message gives one.
        if result.returncode <= 0 or not any(name in result.stderr for name in cases.names_of(extension)):
            raise Failure(f"{stem}.ll is not refused for want of the extension: {result.stderr}")
    elif kept := [p for p in [f'"{extension}"', *case.spirv] if re.search(p, result.stdout)]:
        raise Failure(f"{stem}.ll keeps {kept} without the extension")


def check(extension, case, stem):
    if not case.spirv or not case.back:
        raise Failure("the case expects nothing")
    declared = [f'Extension "{extension}"', *case.spirv]
    if case.is_assembly:
        Path(f"{stem}.spvasm").write_text(case.source)
        run("spirv-as", f"{stem}.spvasm", "-o", f"{stem}.spv")
    else:
        Path(f"{stem}.ll").write_text(f'target triple = "spir64"\n{case.source}')
        run("llvm-spirv", f"{stem}.ll", *allow(case, extension), "-o", f"{stem}.spv")
        check_without(extension, case, stem)
    text = run("llvm-spirv", "-to-text", f"{stem}.spv", "-o", "-").stdout
    expect(declared, text, f"{stem}.spv")
    if not case.unvalidated and cases.validator_knows(extension, re.findall(r"Capability (\w+)", text)):
        run("spirv-val", f"{stem}.spv")

    # Before LLVM 22, handles are read as pointers by default.
    reading = ["--spirv-target-env=SPV-IR", "--spirv-handles-as-pointers=false", *case.read_flags]
    run("llvm-spirv", "-r", *reading, f"{stem}.spv", "-o", f"{stem}.back.bc")
    expect(case.back, run("llvm-dis", f"{stem}.back.bc", "-o", "-").stdout, f"{stem}.back.bc")
    if not case.is_assembly and not case.one_way:
        again = run("llvm-spirv", f"{stem}.back.bc", *allow(case, extension), "-spirv-text", "-o", "-").stdout
        expect(declared, again, f"{stem}.back.bc, written again,")


def find_faults(extension):
    faults = [] if cases.of(extension) else ["it has no case"]
    for number, case in enumerate(cases.of(extension)):
        try:
            check(extension, case, work / f"{extension}.{number}")
        except Failure as failure:
            faults.append(str(failure).strip())
    return [f"{extension}: {fault}" for fault in faults]


cases = Cases(Path(sys.argv[1]))
work = Path(sys.argv[2])
work.mkdir(parents=True, exist_ok=True)
listed = run("llvm-spirv", "--spirv-list-extensions").stdout.split()
chosen = [name for name in listed if "".join(sys.argv[3:]) in name]
with ThreadPoolExecutor(4) as pool:
    faults = [fault for found in pool.map(find_faults, chosen) for fault in found]
faults += [f"{name} has a case, but is not listed" for name in cases.by_hand if name not in listed]
sys.exit("\n".join(faults) if faults else None if chosen else "no extension was tried")
