# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Runs the fenced examples of Markdown pages, in the current folder. A block's language says how.

sh       runs, unless it builds this project
console  each "$ " line runs, and must print the lines after it
cpp      compiles, as the body of a function
spt      is a valid module
json     is an overlay that the grammar's generator takes
text     is a sketch

translations.py runs the blocks of llvm and spirv, and test/Execution those of shell-session, which need a driver.
"""

import re
import subprocess
import sys
from pathlib import Path

root, grammar = Path(sys.argv[1]), sys.argv[2]
CPP = """
#include "LLVMSPIRVTranslator.h"
#include "llvm/IR/Module.h"
void example(llvm::Module &Module, llvm::LLVMContext &Context, const SPIRV::TranslatorOpts &Opts) {%s}
"""


def shell(script, given=""):
    # The tests have this build's LLVM on PATH, with no version in its names.
    script = re.sub(r"\b(clang|opt|llvm-config|llvm-dis)-22\b", r"\1", script).replace("build/bin/", "")
    return subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script],
        input=given,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )


def must(script, given=""):
    done = shell(script, given)
    assert done.returncode == 0, done.stdout


def sh(block):
    for command in re.findall(r"^utils/run (\w+)", block, re.M):
        must(f"{root}/utils/run --help | grep '^  {command} '")
    if not re.match(r"utils/run|cmake ", block):
        must(block)


def console(block):
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
        printed = shell(command).stdout
        assert printed == expected, printed


def overlay(block):
    Path("overlay.json").write_text(block)
    overlays = f"{root}/lib/SPIRV/Grammar/*.json overlay.json"
    must(f"{sys.executable} {root}/utils/generate_grammar.py {grammar} tables {overlays}")
    name = re.search(r'"extensions": \["(\w+)"', block)[1]
    assert name in Path("tables/LLVMSPIRVExtensions.inc").read_text()


RUNNERS = {
    "sh": sh,
    "console": console,
    "cpp": lambda block: must(
        "c++ -fsyntax-only $(llvm-config --cxxflags) $(pkg-config --cflags LLVMSPIRVLib) -xc++ -", CPP % block
    ),
    "spt": lambda block: must("llvm-spirv -to-binary | spirv-val -", block),
    "json": overlay,
    "text": len,
    "shell-session": len,
    "llvm": len,
    "spirv": len,
}

for page in [root / "README.md", *sorted(root.glob("docs/*.md"))]:
    for language, block in re.findall(r"^```([\w-]*)[^\n]*\n(.*?)^```", page.read_text(), re.M | re.S):
        print(f"{page.name}: {language}: {block.splitlines()[0]}", flush=True)
        RUNNERS[language](block)
