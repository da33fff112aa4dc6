# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Writes the manual page from the command's --help and the list of errors.

Usage: generate_manual.py LLVM_SPIRV LLVMSPIRVErrors.inc OUTPUT
"""

import re
import subprocess
import sys
from pathlib import Path


def escape(text: str) -> str:
    return r"\&" + text.replace("\\", r"\e").replace("-", r"\-")


def verbatim(lines: list[str]) -> list[str]:
    return [".nf", *(escape(line.strip()) for line in lines), ".fi"]


def options(title: str, lines: list[str]) -> list[str]:
    page = [".SS " + escape(title.removesuffix(":"))]
    for line in lines:
        page += [".TP", rf"\fB{escape(line.strip())}\fR"] if line.startswith("  -") else [escape(line.strip())]
    return page


def main() -> None:
    command, errors, output = sys.argv[1:]
    version = subprocess.check_output([command, "--version"], text=True).split(",")[0]
    text = subprocess.check_output([command, "--help"], text=True)
    summary, usage, examples, *groups = (block.splitlines() for block in text.strip().split("\n\n"))

    page = [f'.TH LLVM-SPIRV 1 "" "{version}"', ".ad l", ".SH NAME", r"llvm\-spirv \- " + escape(" ".join(summary))]
    page += [".SH SYNOPSIS", *verbatim([line.removeprefix("Usage:") for line in usage])]
    page.append(".SH OPTIONS")
    for title, *lines in groups:
        page += options(title, lines)
    page += [".SH EXAMPLES", *verbatim(examples[1:])]
    page += [".SH EXIT STATUS", "0 on success, the number of the kind that an error starts with, or else 1."]
    kinds = re.findall(r'^ERROR_KIND\((\w+), "(.*)"\)', Path(errors).read_text(), re.MULTILINE)
    for number, (kind, meaning) in enumerate(kinds, 1):
        page += [".TP", f"{number} {kind}", escape(meaning)]
    page += [".SH SEE ALSO", r"\fBclang\fR(1), \fBspirv\-val\fR(1)"]
    Path(output).write_text("\n".join(page) + "\n")


if __name__ == "__main__":
    main()
