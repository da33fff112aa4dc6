# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Calls every function in clang's OpenCL C header, and translates the calls both ways.

Usage: every_builtin.py STANDARD TRIPLE SCRATCH_PREFIX [MACHINE_TRIPLE...]

With the triples of machines, it reads the calls for each, and compares with what clang declares there.
"""

import re
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

standard, triple, scratch, *machines = sys.argv[1:]
CLANG = ["clang", "-cc1", f"-triple={triple}", f"-cl-std={standard}", "-finclude-default-header", "-w", "-xcl"]
# spirv-val refuses the types of the first extension, and the Lod operand that the second gives OpImageWrite.
WITHOUT = "-cl-ext=-cl_intel_device_side_avc_motion_estimation,-cl_khr_mipmap_image_writes"
CLANG.append(WITHOUT)
PRELUDE = "".join(f"#pragma OPENCL EXTENSION cl_khr_{e} : enable\n" for e in ("fp16", "fp64"))
NO_SPIRV_FORM = re.compile(r"(_Z\d+)?(amd|arm)_")
# These come back under the names of cl_khr_subgroup_extended_types, which clang declares from OpenCL C 2.0.
NEWER_NAME = re.compile(r"intel_sub_group_(broadcast|reduce|scan)")
# OpenCL C names a prefetch by its type and length, and SPIR-V keeps only the number of bytes.
OTHER_NAME = re.compile(r".*__spirv_SubgroupBlockPrefetchINTEL")
EXTENSIONS = "+all,-SPV_KHR_untyped_pointers,-SPV_INTEL_fp_max_error"
faults = []


def run(*command, stdin=None):
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, text=True, check=True).stdout


def report(what, names):
    """Shows one overload of each function."""
    examples = {re.sub(r"^_Z(\d+)(.*)", lambda m: m[2][: int(m[1])], n): n for n in sorted(names, reverse=True)}
    faults.extend(f"{what}: {name}" for name in sorted(examples.values()))


def argument(name, index, count):
    # These must be known when compiling.
    if "clustered" in name and index == count - 1:
        return "4"
    return f"a{index}"


def calls_to_every_builtin():
    """One function for each list of parameter types, which calls all the builtins that take it."""
    tree = run(*CLANG, "-ast-dump", "-", stdin=PRELUDE)
    by_parameters = defaultdict(set)
    for name, parameters in re.findall(r"-FunctionDecl .* (\w+) '[^(']*\(([^']*?)\)(?: __attr[^']*)?'", tree):
        # The header declares some block writes on read-only images, which cannot be written.
        impossible = "block_write" in name and "read_only" in parameters
        if "..." not in parameters and not impossible and not (standard == "CL1.2" and NEWER_NAME.match(name)):
            by_parameters[parameters].add(name)
    source = PRELUDE
    for number, (parameters, names) in enumerate(by_parameters.items()):
        types = [] if parameters == "void" else parameters.split(", ")
        source += f"void f{number}({', '.join(f'{t} a{i}' for i, t in enumerate(types))}) {{\n"
        for name in sorted(names):
            source += f"  {name}({', '.join(argument(name, i, len(types)) for i in range(len(types)))});\n"
        source += "}\n"
    return source


def declarations(ir):
    """The type of each declared function, without attributes."""
    attributes = r"\b(noundef|signext|zeroext|dead_on_unwind|writable|align \d+|(sret|byval)\([^)]*\)|spir_func)| "
    found = re.findall(r"^declare (.*)@(\w+)(\(.*\))", ir, re.M)
    return {name: re.sub(attributes, "", result + parameters) for result, name, parameters in found}


def extensions(ir):
    """How each declared function extends its result and each of its parameters, but for one that is a result."""
    found = re.findall(r"^declare (.*)@(\w+)\((?:ptr[^,\n]* sret[^,\n]*, )?(.*)\)", ir, re.M)
    return {
        name: [re.findall(r"signext|zeroext", part) for part in [result, *parameters.split(", ")]]
        for result, name, parameters in found
    }


def write(ir, name):
    """Writes and validates SPIR-V, and counts its instructions by name."""
    output = f"{scratch}.{name}.spv"
    run("llvm-spirv", f"--spirv-ext={EXTENSIONS}", ir, "-o", output)
    if subprocess.run(["spirv-val", output]).returncode:
        faults.append(f"{name}: invalid")
    text = run("llvm-spirv", "-to-text", output, "-o", "-")
    imports = re.findall(r'LinkageAttributes "(\w+)" Import', text)
    report(f"{name}: left as an import", [n for n in imports if "BuiltIn" not in n and not NO_SPIRV_FORM.match(n)])
    # Narrowing ignores the sign, so either instruction may come back.
    text = text.replace(" SConvert ", " UConvert ")
    return output, Counter(re.findall(r"^\d+ (ExtInst(?= )|\w+)(?: \d+ \d+ 1 ([a-z]\w+))?", text, re.M))


def read(spirv, environment):
    output = f"{scratch}.{environment}.bc"
    flags = [f"--spirv-target-env={environment}", "--spirv-handles-as-pointers=false"]
    run("llvm-spirv", "-r", *flags, spirv, "-o", output)
    return output


def compile_calls(output, *flags):
    run(*CLANG, *flags, "-emit-llvm", "-disable-llvm-passes", "-discard-value-names", f"{scratch}.cl", "-o", output)
    return Path(output).read_text()


def keeps_spir_type(target, name, signature):
    """Whether docs/targets.md says that the target's ABI passes these values in another way."""
    if target.startswith(("x86_64", "aarch64")):
        return "<" in signature
    return target.startswith("nvptx") and "ndrange_" in name


def compare_with_clang(target, ours, clangs):
    known, back = declarations(clangs), declarations(ours)
    report(f"{target}: clang has no such name", [n for n in back if n not in known and not OTHER_NAME.match(n)])
    others = [n for n in back if known.get(n, back[n]) != back[n] and not keeps_spir_type(target, n, back[n])]
    report(f"{target}: clang gives it another type", others)


Path(f"{scratch}.cl").write_text(calls_to_every_builtin())
source = compile_calls(f"{scratch}.ll")
spirv, instructions = write(f"{scratch}.ll", "first")
environment = "CL1.2" if standard == "CL1.2" else "CL2.0"

for machine in machines:
    # With these, the header declares for a machine all that it does for SPIR.
    headers = f"-I{run('clang', '-print-resource-dir').strip()}/include"
    like_spir = ["-cl-ext=+all", WITHOUT, "-D__SPIR__", headers]
    clangs = compile_calls(f"{scratch}.{machine}.ll", f"-triple={machine}", *like_spir)
    flags = [f"--spirv-target-env={environment}", f"--spirv-target-triple={machine}"]
    ours = run("llvm-spirv", "-r", "-S", *flags, spirv, "-o", "-")
    compare_with_clang(machine, ours, clangs)
    wanted = extensions(clangs)
    report(f"{machine}: clang extends otherwise", [n for n, e in extensions(ours).items() if wanted.get(n, e) != e])

if not machines:
    compare_with_clang(triple, run("llvm-dis", read(spirv, environment), "-o", "-"), source)
    _, again = write(read(spirv, "SPV-IR"), "second")
    report("lost on the way through SPV-IR", [" ".join(name).strip() for name in instructions - again])

print(*faults, sep="\n")
print(f"{len(declarations(source))} builtins, {len(faults)} faults")
sys.exit(bool(faults))
