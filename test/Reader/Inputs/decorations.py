# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Puts each decoration on every kind of value, directly and through a group, and reads each module that is valid.

Usage: decorations.py GRAMMAR_FOLDER READ_SCRIPT SCRATCH_FILE
"""

import json
import subprocess
import sys
from pathlib import Path

grammar, read_script, module = sys.argv[1:]
TARGETS = "global kernel_pointer kernel_number helper pointer number local sum product address loaded call".split()
OPERANDS = {
    "LiteralInteger": "4",
    "FunctionParameterAttribute": "NoCapture",
    "FPRoundingMode": "RTZ",
    "FPFastMathMode": "NotNaN",
}
MODULE = """
OpCapability Addresses
OpCapability Kernel
OpMemoryModel Physical32 OpenCL
OpEntryPoint Kernel %k "k"
{}
%void = OpTypeVoid
%int = OpTypeInt 32 0
%float = OpTypeFloat 32
%to_global = OpTypePointer CrossWorkgroup %int
%to_local = OpTypePointer Function %float
%one = OpConstant %int 1
%half = OpConstant %float 0.5
%helper_type = OpTypeFunction %int %to_global %int
%k_type = OpTypeFunction %void %to_global %int
%global = OpVariable %to_global CrossWorkgroup %one
%helper = OpFunction %int None %helper_type
%pointer = OpFunctionParameter %to_global
%number = OpFunctionParameter %int
%1 = OpLabel
%local = OpVariable %to_local Function %half
%address = OpPtrAccessChain %to_global %pointer %one
%loaded = OpLoad %float %local
%product = OpFMul %float %loaded %loaded
%sum = OpIAdd %int %number %one
OpReturnValue %sum
OpFunctionEnd
%k = OpFunction %void None %k_type
%kernel_pointer = OpFunctionParameter %to_global
%kernel_number = OpFunctionParameter %int
%2 = OpLabel
%call = OpFunctionCall %int %helper %kernel_pointer %kernel_number
OpReturn
OpFunctionEnd
"""


def is_valid(annotations):
    script = f"spirv-as --target-env spv1.3 - -o {module} && spirv-val {module}"
    return not subprocess.run(
        script, shell=True, input=MODULE.format(annotations).encode(), capture_output=True
    ).returncode


def list_decorations():
    kinds = json.loads(Path(grammar, "spirv.core.grammar.json").read_text())["operand_kinds"]
    for entry in next(kind for kind in kinds if kind["kind"] == "Decoration")["enumerants"]:
        operands = [OPERANDS.get(parameter["kind"]) for parameter in entry.get("parameters", [])]
        if (
            entry["value"] < 4096
            and all(operands)
            and {"Kernel", "Addresses"} & {*entry.get("capabilities", ["Kernel"])}
        ):
            yield " ".join([entry["enumerant"], *operands])


count = 0
for decoration in list_decorations():
    forms = [f"OpDecorate %{{0}} {decoration}\n"]
    forms.append(
        f"OpDecorate %{{0}}_group {decoration}\n%{{0}}_group = OpDecorationGroup\nOpGroupDecorate %{{0}}_group %{{0}}\n"
    )
    for form in forms:
        # All at once if that is valid, which saves time.
        lines = [form.format(target) for target in TARGETS]
        valid = "".join(lines if is_valid("".join(lines)) else filter(is_valid, lines))
        if valid and is_valid(valid):
            print(valid, flush=True)
            count += 1
            for environment in ("CL1.2", "SPV-IR"):
                command = [sys.executable, read_script, module, f"--spirv-target-env={environment}"]
                subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
assert count > 20, count
