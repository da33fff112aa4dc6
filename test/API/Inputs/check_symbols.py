# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Prints each symbol that a library in a driver's process must not have, and fails if there is one.

Usage: check_symbols.py LIBRARY SHARED_LIBRARY INCLUDE_FOLDER
"""

import re
import subprocess
import sys
from pathlib import Path

library, shared, include = sys.argv[1:]
# Running out of memory is the one thing that does end the process.
ENDS_OR_PRINTS = re.compile(
    r"^(_?exit|_Exit|quick_exit|abort|raise|f?printf|f?puts|perror|stdout|stderr|std::(cout|cerr|clog|terminate.*))$"
    r"|^llvm::(cl::|report_fatal_error|reportFatal|errs\(|outs\(|dbgs\(|LLVMContext::(emitError|diagnose)|sys::Process)"
)
# LLVM's headers put this in every object, to make a mismatched link fail.
LLVM_CHECK = re.compile(r"^llvm::Verify(En|Dis)ableABIBreakingChecks$")


def symbols(path, *flags):
    """Gives the name, nm's letter and the section of each symbol."""
    text = subprocess.check_output(["llvm-nm", "--demangle", "--format=sysv", *flags, path], text=True)
    rows = ([part.strip() for part in line.rsplit("|", 6)] for line in text.splitlines() if line.count("|") >= 6)
    return [(row[0].split("@")[0], row[2], row[6]) for row in rows]


def outermost_name(symbol):
    """Gives "toSPIRV" for a function of that name, and a class's name for its member."""
    return re.match(r"(?:vtable for )?(?:SPIRV::|llvm::)?(?:independent::)?(\w*)", symbol)[1]


everything = symbols(library)
exported = [name for name, _, _ in symbols(shared, "--dynamic", "--defined-only")]
headers = "".join(path.read_text() for path in Path(include).glob("*.h"))
headers = re.sub(r"//.*|/\*(?s:.*?)\*/|#.*", "", headers)
public = set(re.findall(r"LLVM_SPIRV_API[^;{(]*?(\w+)\s*(?:\(|\{|:(?!:))", headers))
assert len(everything) > 100 and "writeSpirv" in public

faults = {f"uses {name}" for name, letter, _ in everything if letter == "U" and ENDS_OR_PRINTS.search(name)}
# LLVM 21's JSON.h may put this function in each object for a debugger to call. Nothing else does.
if any(name == "llvm::json::Value::dump() const" and letter != "U" for name, letter, _ in everything):
    faults.discard("uses llvm::dbgs()")
if library != shared:
    faults |= {
        f"mutable {name}"
        for name, _, section in everything
        if re.match(r"\.t?(bss|data)(?!\.rel\.ro)", section) and not LLVM_CHECK.match(name)
    }
    faults |= {f"runs at load {name}" for name, _, _ in everything if name.startswith("_GLOBAL__sub_I")}
faults |= {f"exports {name}" for name in exported if outermost_name(name) not in public | {"TranslatorOpts"}}
faults |= {f"lacks {name}" for name in public - set(map(outermost_name, exported))}
sys.exit("\n".join(sorted(faults)) or 0)
