# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Prints a disassembly less its debug information, and less the types and constants that nothing then uses."""

import re
import sys

# A string may span lines.
lines = [line.strip() for line in re.findall(r'(?:[^"\n]|"(?:[^"\\]|\\.)*")+', sys.stdin.read())]
ids = [re.findall(r"%\d+", line.partition('"')[0]) for line in lines]
defined = {names[0] for line, names in zip(lines, ids, strict=True) if line.startswith("%")}
undefined = {name for names in ids for name in names} - defined
if undefined:
    sys.exit(f"undefined ids: {sorted(undefined)}")
if "NonSemantic" in "".join(lines[:40]):
    seen = set()
    for line, names in zip(lines, ids, strict=True):
        if "= OpExtInst " in line and not seen.issuperset(names[1:]):
            sys.exit(f"a forward reference: {line}")
        seen.update(names[:1] if line.startswith("%") else [])

debug = re.compile(r"OpExtInst %\d+ %\d+ Debug|OpExtInst %\d+ %\d+ 20\d |Op(No)?Line|OpString|OpModuleProcessed")
sets = re.compile(r'OpExtInstImport ".*Debug|OpExtension "SPV_KHR_non_semantic_info')
kept, used = [], set()
for line, names in reversed(list(zip(lines, ids, strict=True))):
    unused = re.search(r"= Op(Type|Constant|Undef)", line) and names[0] not in used
    if not (unused or debug.search(line) or sets.search(line)):
        kept.append(line)
        used.update(names)
print("\n".join(reversed(kept)))
