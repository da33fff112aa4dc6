# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""The %read macro: prints the IR that a module reads as, and checks that the IR can be written again.

Whatever the reader gives, the writer must take, with the extensions that the module declares.
If the module was valid, so is the new one, and it imports the same symbols, but for those that nothing uses.

Usage: read.py MODULE [OPTION...]
"""

import re
import subprocess
import sys

module, *options = sys.argv[1:]
again = f"{module}.again.spv"
# With these, the IR is for a driver's back end and no longer follows SPIR's conventions.
FOR_A_BACK_END = re.compile(r"--spirv-(target-triple|addrspace-map|function-program-addrspace)")


def run(*command, given=None):
    done = subprocess.run(command, input=given, stdout=subprocess.PIPE)
    if done.returncode:
        sys.exit(f"failed: {' '.join(command)}")
    return done.stdout


def to_text(spirv):
    return run("llvm-spirv", "-to-text", spirv, "-o", "-").decode(errors="replace")


def list_imports(text):
    builtins = set(re.findall(r"Decorate (\d+) BuiltIn ", text))
    imports = re.findall(r'Decorate (\d+) LinkageAttributes "(.*)" Import', text)
    return {name for target, name in imports if target not in builtins}


# Before LLVM 22 handles are read as pointers by default. One set of checks serves every version.
bitcode = run("llvm-spirv", "-r", "--spirv-handles-as-pointers=false", *options, module, "-o", "-")
sys.stdout.buffer.write(run("llvm-dis", given=bitcode))
if any(map(FOR_A_BACK_END.match, options)):
    sys.exit()

# The writer is allowed what the module had, and no more.
text = to_text(module)
before = list_imports(text)
allowed = [f"--spirv-ext=+{name}" for name in re.findall(r'^\d+ Extension "(\w+)"', text, re.M)]
allowed += [f"--spirv-allow-unknown-intrinsics={name}" for name in sorted(before) if name.startswith("llvm.")]
run("llvm-spirv", *allowed, "-o", again, given=bitcode)
verdict = subprocess.run(["spirv-val", again], capture_output=True, text=True)
if verdict.returncode and not subprocess.run(["spirv-val", module], capture_output=True).returncode:
    sys.exit(f"{again} is invalid: {verdict.stderr}")

after = list_imports(to_text(again))
live = run("opt", "-passes=globaldce", "-S", given=bitcode).decode(errors="replace") if before - after else ""
lost = {name for name in before - after if re.search(rf'@"?{re.escape(name)}(?![\w.])', live)}
if lost or after - before:
    sys.exit(f"{again} also imports {sorted(after - before)}, and no longer {sorted(lost)}")
