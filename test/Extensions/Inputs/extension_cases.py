# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The cases of each extension: those that the grammar gives, and those in extension-cases.txt."""

import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
sys.path.insert(0, str(ROOT / "utils"))
from generate_grammar import Grammar  # noqa: E402


@dataclass
class Case:
    """The head of extension-cases.txt describes these fields."""

    source: str = ""
    spirv: list[str] = field(default_factory=list)
    back: list[str] = field(default_factory=list)
    needs: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    read_flags: list[str] = field(default_factory=list)
    without: str = "refused"
    unvalidated: str = ""
    one_way: str = ""

    @property
    def is_assembly(self):
        return "OpMemoryModel" in self.source


GLOBAL = "ptr addrspace(1)"
IMAGE = 'target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)'
OUT_IMAGE = 'target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1)'
MATRIX = 'target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2)'
BLOCK = "i32 4; i32 8; i32 8; i32 1"
SURFACE = "i32; i32; i32; <2 x i32>"

# The grammar has no types. These are the result's, and then those of the operands that are plain ids; the last one
# repeats. A type with a value is a constant. Any other instruction takes and gives i32.
SIGNATURES = {
    "ArithmeticFence.*|FSigmoid.*|RoundFToTF32.*|Fma.*|GroupFMul.*": "float; float",
    "GroupLogical.*|Subgroup(All|Any)KHR": "i1; i1",
    "SubgroupAllEqualKHR": "i1; i32",
    "SubgroupBallotKHR": "<4 x i32>; i1",
    "SubgroupReadInvocationKHR": "i32; i32; i32 1",
    "ReadClockKHR": "i64",
    "AssumeTrueKHR": "void; i1",
    "BitcastExtractEXT": "i8; i32; i32",
    "BitwiseFunctionINTEL": "i32; i32; i32; i32; i32 150",
    "(S|U|SU)Dot.*": "i32; <4 x i8>; <4 x i8>; i32",
    "FDot2MixAcc32VALVE": "float; <2 x half>; <2 x half>; float",
    "FDot2MixAcc16VALVE": "half; <2 x half>; <2 x half>; half",
    "ConvertFToBF16INTEL": "i16; float",
    "ConvertBF16ToFINTEL": "float; i16",
    "ConvertHandleToImageINTEL": f"{IMAGE}; i64",
    "ConvertHandleToSamplerINTEL": 'target("spirv.Sampler"); i64',
    "ConvertHandleToSampledImageINTEL": IMAGE.replace("Image", "SampledImage") + "; i64",
    "ReadPipeBlocking.*": 'void; target("spirv.Pipe", 0); ptr addrspace(4); i32 4',
    "WritePipeBlocking.*": 'void; target("spirv.Pipe", 1); ptr addrspace(4); i32 4',
    "PredicatedLoadINTEL": f"i32; {GLOBAL}; i1; i32",
    "PredicatedStoreINTEL": f"void; {GLOBAL}; i32; i1",
    "SubgroupBlock(Read|Write|Prefetch)INTEL": f"i32; {GLOBAL}; i32",
    "SubgroupImage(Media)?BlockReadINTEL": f"i32; {IMAGE}; <2 x i32>; i32 4",
    "SubgroupImageBlockWriteINTEL": f"void; {OUT_IMAGE}; <2 x i32>; i32",
    "SubgroupImageMediaBlockWriteINTEL": f"void; {OUT_IMAGE}; <2 x i32>; i32 4; i32 4; i32",
    "Subgroup2DBlock(Load.*|PrefetchINTEL)": f"void; {BLOCK}; {GLOBAL}; {SURFACE}; ptr",
    "Subgroup2DBlockStoreINTEL": f"void; {BLOCK}; ptr; {GLOBAL}; {SURFACE}",
    "Subgroup(Scaled)?MatrixMultiplyAccumulateINTEL": "<8 x i32>; i32 8; <8 x i32>; <8 x i32>; <8 x i32>; i8",
    "CooperativeMatrixLoad(Checked|Offset)INTEL": f"{MATRIX}; {GLOBAL}; i32; i32; i32 0; i32",
    "CooperativeMatrixStore(Checked|Offset)INTEL": f"void; {GLOBAL}; i32; i32; {MATRIX}; i32 0; i32",
    "CooperativeMatrixConstructCheckedINTEL": f"{MATRIX}; i32; i32; i32; i32; float",
    "CooperativeMatrixPrefetchINTEL": f"void; {GLOBAL}; i32 8; i32 8; i32 0",
    "JointMatrixGetElementCoordINTEL": f"<2 x i32>; {MATRIX}; i32",
    "BitCastArrayQCOM": "[8 x float]; [8 x i32]",
    "ExtractSubArrayQCOM": "[4 x float]; [8 x float]; i32",
    "CompositeConstructCoopMatQCOM": f"{MATRIX}; [8 x float]",
    "CompositeExtractCoopMatQCOM": f"[8 x float]; {MATRIX}",
}
# Entries that are read as an operation, a function or metadata of another name.
READ_AS = {
    "ArithmeticFence.*": "llvm.arithmetic.fence",
    "AssumeTrueKHR": "llvm.assume",
    "ExpectKHR": "llvm.expect",
    "BitReverse": "llvm.bitreverse",
    "FmaKHR": "fma",
    "Fixed.*": "intel_arbitrary_fixed_",
    "ArbitraryFloat.*": "intel_arbitrary_float_",
    "MaxWorkgroupSize.*": "!max_work_group_size",
    "MaxWorkDim.*": "!max_global_work_dim",
    "NoGlobalOffset.*": "!no_global_work_offset",
    "NumSIMD.*": "!num_simd_work_items",
    "SchedulerTarget.*": "!scheduler_target_fmax_mhz",
    "(Streaming|RegisterMap)Interface.*": "!ip_interface",
    "NamedSubgroupSize.*": "!intel_reqd_(named_)?sub_group_size",
    "StallEnable.*": "!stall_enable",
    "StallFree.*": "!stall_free",
    "MathOpDSP.*": "!prefer_dsp",
    "FuseLoops.*": "!loop_fuse",
    "InitiationInterval.*": "!initiation_interval",
    "MaxConcurrency.*": "!max_concurrency",
    "PipelineEnable.*": "!pipeline_kernel",
}
# Why spirv-val refuses an entry, though it is as its extension's specification or its producers have it.
UNVALIDATED = {
    ".*PipeBlocking.*": "the published grammar gives them a result",
    "FuseLoops.*": "the published grammar gives it no operands",
    "InitMode.*": "it cannot parse the qualifier",
}
# Why what is read does not write as the entry again.
ONE_WAY = {"Fixed.*|ArbitraryFloat.*": "it is read as a function of the FPGA compiler's library"}
# The value of an operand that is a literal or a known constant, by its kind. Any other is 1.
CONSTANTS = {"IdScope": 3, "IdMemorySemantics": 0, "GroupOperation": 0, "LiteralFloat": "float 2.5"}
CONSTANTS |= {"LiteralString": '!"text"'}
# What a decoration goes on, if not on a variable.
PLACES = {
    "Stall.*|MathOpDSP.*|Fuse.*|InitiationInterval.*|MaxConcurrency.*|PipelineEnable.*": "function",
    "Conduit.*|RegisterMapKernel.*|MMHost.*|Stable.*|BufferLocation.*|CacheControl.*": "parameter",
}
# Entries that are no plain call, decoration or mode. Their extensions have cases in extension-cases.txt.
IRREGULAR = re.compile(
    "Type.*|.*Constant.*|.*Continued.*|.*Replicate.*EXT|.*Conditional.*|Untyped.*|.*Avc.*|Vme.*|Asm.*|.*Alias.*|"
    "TaskSequence.*|Masked.*|.*Pointer.*|.*Cast(ToCross|ToPtr).*|.*Memory|(Save|Restore)Memory.*|VariableLength.*|"
    "LoopControl.*|Abort.*|.*Poison.*|Freeze.*|Clamp.*|Stochastic.*|CooperativeMatrix(.*KHR|Apply.*)|FDot4.*|"
    "Saturated.*|Clobber.*|SideEffects.*|Referenced.*|ArgumentAttribute.*|No(Uns|S)ignedWrap|FPFastMath.*|FPMaxError.*|"
    "FPGAReg.*|RuntimeAligned.*|"
    "Function.*Mode.*|.*Registers.*|GroupNonUniformPartition.*|Subgroup(..Mask.*|Size|LocalInvocationId)"
)
IRREGULAR_EXTENSIONS = ["SPV_INTEL_vector_compute"]


def look_up(table, name, default):
    return next((value for pattern, value in table.items() if re.fullmatch(pattern, name)), default)


def constant_for(kind):
    value = CONSTANTS.get(kind, 1)
    return value if isinstance(value, str) else f"i32 {value}"


def required_operands(entry):
    return [p["kind"] for p in entry.get("parameters", []) if p.get("quantifier") != "?"]


def add_call(case, name, entry):
    result, *types = look_up(SIGNATURES, name, "i32; i32").split("; ")
    kinds = required_operands(entry)
    result = result if "IdResult" in kinds else "void"
    parameters, arguments = [], []
    for kind in kinds:
        if kind == "IdRef":
            arguments.append(types.pop(0) if len(types) > 1 else types[0])
            if not re.search(r" \d+$", arguments[-1]):
                arguments[-1] += f" %a{len(parameters)}"
                parameters.append(arguments[-1])
        elif not kind.startswith("IdResult"):
            arguments.append(constant_for(kind))
    case.source += f"""
declare spir_func {result} @__spirv_{name}({", ".join(a.rsplit(" ", 1)[0] for a in arguments)})
define spir_func {result} @use_{entry["value"]}({", ".join(parameters)}) {{
  {"" if result == "void" else "%r = "}call spir_func {result} @__spirv_{name}({", ".join(arguments)})
  ret {result}{"" if result == "void" else " %r"}
}}"""
    case.spirv.append(rf"\d {name} ")
    case.back.append("call .*" + look_up(READ_AS, name, f"__spirv_{name}"))


def add_decoration(case, name, entry):
    node = "!{" + ", ".join([f"i32 {entry['value']}", *map(constant_for, required_operands(entry))]) + "}"
    user = f"@use_{entry['value']}"
    kernel = f"define spir_kernel void {user}({GLOBAL} %p)"
    case.source += {
        "variable": f"\n{user} = addrspace(1) global i32 0, !spirv.Decorations !{{{node}}}",
        "function": f"\n{kernel} !spirv.Decorations !{{{node}}} {{ ret void }}",
        "parameter": f"\n{kernel} !spirv.ParameterDecorations !{{!{{{node}}}}} {{ ret void }}",
    }[look_up(PLACES, name, "variable")]
    case.spirv.append(rf"Decorate \d+ {entry.get('printed_as', name)} ")
    case.back.append(look_up(READ_AS, name, rf"!{{i32 {entry['value']}\b"))


def add_mode(case, name, entry):
    # Each mode has a kernel of its own, since some exclude each other. A width must be that of a float.
    value = look_up({"(Denorm|SignedZero|Rounding|FloatingPoint).*": 32, "NamedSubgroupSize.*": 0}, name, 1)
    words = [entry["value"], *(value for _ in required_operands(entry))]
    operands = ", ".join(f"i32 {word}" for word in words)
    case.source += f"""
define spir_kernel void @use_{entry["value"]}() {{ ret void }}
!spirv.ExecutionMode = !{{!{entry["value"]}}}
!{entry["value"]} = !{{ptr @use_{entry["value"]}, {operands}}}"""
    # Some modes are hints, and some are requirements.
    case.without = "refused or dropped"
    case.spirv.append(rf"ExecutionMode \d+ {' '.join(map(str, words))} ")
    case.back.append(look_up(READ_AS, name, f"@use_{entry['value']}, {operands}}}"))


def add_variable(case, name, entry):
    type = "i1" if "Valid" in name else "i32"
    case.source += f"""
declare spir_func {type} @__spirv_BuiltIn{name}()
define spir_func {type} @use_{entry["value"]}() {{
  %r = call spir_func {type} @__spirv_BuiltIn{name}()
  ret {type} %r
}}"""
    case.spirv.append(f"BuiltIn {entry['value']} ")
    case.back.append(f"(call|load) .*__spirv_BuiltIn{name}")


GENERATORS = {"Op": add_call, "Decoration": add_decoration, "ExecutionMode": add_mode, "BuiltIn": add_variable}


def read_cases(path):
    """By extension, the cases in the file."""
    found = {}
    for section in re.split("^== ", path.read_text(), flags=re.MULTILINE)[1:]:
        name, source = section.split("\n", 1)
        # An instruction's operands cannot be counted out by hand, so {N x text} stands for a list of N.
        case = Case(re.sub(r"\{(\d+) x ([^}]*)\}", lambda m: ", ".join([m[2]] * int(m[1])), source))
        for key, value in re.findall(r"^; ([a-z_]+): (.*)", source, flags=re.MULTILINE):
            old = getattr(case, key)
            setattr(case, key, [*old, value] if isinstance(old, list) else value)
        found.setdefault(name, []).append(case)
    return found


class Cases:
    def __init__(self, headers):
        self.grammar = Grammar(headers, sorted((ROOT / "lib/SPIRV/Grammar").glob("*.json")))
        self.published = (headers / "spirv.core.grammar.json").read_text()
        self.by_hand = read_cases(Path(__file__).with_name("extension-cases.txt"))
        self.capabilities = {}
        for name, capability in self.grammar.capabilities.items():
            for extension in capability.get("extensions", []):
                self.capabilities.setdefault(extension, set()).add(name)

    def validator_knows(self, extension, capabilities):
        """SPIRV-Tools knows what SPIRV-Headers has, and nothing that only an overlay adds."""
        names = [self.grammar.capabilities[name]["enumerant"] for name in capabilities]
        # An extension with no capability of its own is not in the grammar at all.
        names += [extension] if extension in self.capabilities else []
        return all(f'"{name}"' in self.published for name in names)

    def names_of(self, extension):
        """Extensions that have the same capabilities are one, under several names."""
        own = self.capabilities.get(extension)
        return [name for name, its in self.capabilities.items() if its == own] or [extension]

    def of(self, extension):
        by_hand = [case for name in self.names_of(extension) for case in self.by_hand.get(name, [])]
        generated = self.generate(extension)
        return [generated, *by_hand] if generated.source else by_hand

    def generate(self, extension):
        """One module that uses every regular entry which only this extension allows."""
        case, own = Case(), self.capabilities.get(extension, set())
        for kind, add in GENERATORS.items():
            for entry in self.grammar.entries(kind):
                allowing = set(entry.get("capabilities", [])) - {"Shader"}
                if not allowing or not allowing <= own or extension in IRREGULAR_EXTENSIONS:
                    continue
                name = self.grammar.names(entry)[0].removeprefix("Op" if kind == "Op" else "")
                if IRREGULAR.fullmatch(name):
                    continue
                add(case, name, entry)
                case.unvalidated = look_up(UNVALIDATED, name, case.unvalidated)
                case.one_way = look_up(ONE_WAY, name, case.one_way)
                for capability in allowing:
                    self.add_requirements(case, self.grammar.capabilities[capability], own)
        return case

    def add_requirements(self, case, capability, own):
        # An extension that a later version took in is used only below that version.
        if capability["version"] != "None":
            case.flags = [f"--spirv-max-version={float(capability['version']) - 0.1:.1f}"]
        for implied in set(capability.get("capabilities", [])) - own:
            case.needs += self.grammar.capabilities[implied].get("extensions", [])
