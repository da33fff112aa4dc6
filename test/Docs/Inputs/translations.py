# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Translates the LLVM IR in Markdown pages, and checks what the pages say it becomes.

docs/contributing.md describes the fences. Usage: translations.py PAGE...
"""

import re
import subprocess
import sys
from pathlib import Path

TRIPLE = 'target triple = "spir64-unknown-unknown"\n'
# Before LLVM 22, handles are read as pointers by default.
READ = "llvm-spirv -r -S --spirv-handles-as-pointers=false example.spv -o -"


def run(command):
    return subprocess.run(["bash", "-ec", command], check=True, text=True, stdout=subprocess.PIPE).stdout


def squeeze(text):
    """The lines that have something on them, without comments or alignment."""
    lines = (" ".join(re.sub(r"(^|\s);.*", "", line).split()) for line in text.splitlines())
    return [line for line in lines if line not in ("", "...")]


def find_missing_line(excerpt, output):
    """The first line of the excerpt that the output lacks, or None."""
    names = set(re.findall(r"%[\w.]+", output))
    output = "\n" + "\n".join(squeeze(output)) + "\n"
    groups = {}

    def pattern_of(token):
        if token.strip() == "...":
            return ".*?"
        if not token.startswith("%") or token in names:
            return re.escape(token)
        if token in groups:
            return f"(?P={groups[token]})"
        groups[token] = f"id{len(groups)}"
        return rf"(?P<{groups[token]}>%\d+)\b"

    pattern = ""
    for line in squeeze(excerpt):
        pattern += r"(?:\n.*)*?\n" + "".join(map(pattern_of, re.split(r"( ?\.\.\. ?|%[\w.]*\w)", line))) + r"(?=\n)"
        if not re.match(pattern, output):
            return line
    return None


def translate(language, words):
    """What the last example becomes, for a block with this fence."""
    if language == "spirv":
        run(f"llvm-spirv {' '.join(words)} example.ll -o example.spv; spirv-val example.spv")
        return run("spirv-dis example.spv")
    flags = " ".join(words[1:])
    commands = {
        "lowered": f"llvm-spirv -s -S {flags} example.ll -o -",
        "after": f"llvm-spirv-lower {' '.join(words[1:2])} example.ll {' '.join(words[2:])}",
        "read": f"test -e example.spv || llvm-spirv example.ll -o example.spv; {READ} {flags}",
    }
    return run(commands[words[0]])


failed = False
for page in map(Path, sys.argv[1:]):
    text = page.read_text()
    for fence in re.finditer(r"^```(llvm|spirv)\b(.*)\n((?s:.*?))^```", text, re.M):
        language, words, block = fence[1], fence[2].split(), fence[3]
        place = f"{page}:{text.count(chr(10), 0, fence.start()) + 1}"
        print(place, flush=True)
        if language == "llvm" and not words:
            Path("example.ll").write_text(block if "target triple" in block else TRIPLE + block)
            Path("example.spv").unlink(missing_ok=True)
            run("llvm-as example.ll -o /dev/null")
            continue
        output = translate(language, words)
        if missing := find_missing_line(block, output):
            print(f"{place}: error: no line is '{missing}' in\n{output}")
            failed = True
sys.exit(failed)
