# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""every_intrinsic.py LLVM_MAJOR NAMES INTEGER FLOAT LANES

Prints a module that calls each intrinsic in NAMES that is not refused, and fails if it has no call for one.
"""

import re
import sys
from pathlib import Path

major, names_file, integer, real, lanes = sys.argv[1:]
LANES = int(lanes)
TYPES = {
    "I": integer,
    "F": real,
    "P": "ptr addrspace(1)",
    "VI": f"<{LANES} x {integer}>",
    "VF": f"<{LANES} x {real}>",
    "VP": f"<{LANES} x ptr addrspace(1)>",
    "VD": f"<{LANES} x double>",
    "BYTES": f"<{LANES} x i8>",
    "MASK": f"<{LANES} x i1>",
    **{f"V{n}": f"<{LANES * n} x {integer}>" for n in range(2, 9)},
}
STRICT = 'metadata !"fpexcept.strict"'
NEAREST = 'metadata !"round.tonearest"'
ROUNDED = f"{NEAREST}, {STRICT}"
ADDRESS = "i64" if int(major) >= 23 else "ptr"
TEXT = "ptr addrspace(2) @text"
PROFILE = "ptr null, i64 1, i32 1, i32 0"
UNARY = "acos asin atan cos cosh exp exp10 exp2 log log10 log2 nearbyint rint sin sinh sqrt tan tanh"
WHOLE = "ceil floor round roundeven"
EXTREMES = "maximum maxnum minimum minnum"
SATURATING = "sadd.sat ssub.sat uadd.sat usub.sat smax smin umax umin"
REDUCTIONS = "add and mul or smax smin umax umin xor"
FLOAT_REDUCTIONS = "fmax fmaximum fmin fminimum"

# A prefix, the names that follow it, and their result and arguments. An argument that is only a type is a parameter.
CALLS = [
    ("", f"{UNARY} {WHOLE} trunc fabs canonicalize arithmetic.fence", "F", "F"),
    ("", f"{EXTREMES} maximumnum minimumnum atan2 copysign pow", "F", "F, F"),
    ("", "fma fmuladd", "F", "F, F, F"),
    ("", "ldexp powi", "F", "F, i32"),
    ("", "frexp", "{F, i32}", "F"),
    ("", "modf sincos sincospi", "{F, F}", "F"),
    ("", "llrint llround lrint lround fptosi.sat fptoui.sat", "I", "F"),
    ("", "is.fpclass", "i1", "F, i32 3"),
    ("", "fptrunc.round", "F", 'double, metadata !"round.upward"'),
    ("", "convert.from.fp16", "float", "i16"),
    ("", "convert.to.fp16", "i16", "float"),
    ("", "convert.from.arbitrary.fp", "VF", 'BYTES, metadata !"Float8E4M3FN"'),
    ("", "convert.to.arbitrary.fp", "BYTES", f'VF, metadata !"Float8E5M2", {NEAREST}, i1 true'),
    ("", "bitreverse bswap ctpop ssa.copy", "I", "I"),
    ("", "abs ctlz cttz", "I", "I, i1 false"),
    ("", f"{SATURATING} sshl.sat ushl.sat clmul pdep pext expect scmp ucmp", "I", "I, I"),
    ("", "fshl fshr", "I", "I, I, I"),
    *((sign, "add.with.overflow sub.with.overflow mul.with.overflow", "{I, i1}", "I, I") for sign in "su"),
    *((sign, "div.fix div.fix.sat mul.fix mul.fix.sat", "I", "I, I, i32 3") for sign in "su"),
    # Hints, and fixed answers.
    ("", "debugtrap donothing reset.fpenv reset.fpmode sideeffect trap looptrap", "void", ""),
    ("", "ubsantrap", "void", "i8 1"),
    ("", "addressofreturnaddress sponentry stackaddress stackguard stacksave", "ptr", ""),
    ("", "frameaddress returnaddress", "ptr", "i32 0"),
    ("", "readcyclecounter readsteadycounter get.dynamic.area.offset vscale", "i64", ""),
    ("", "get.fpenv get.fpmode get.rounding", "i32", ""),
    ("", "set.fpenv set.fpmode pcmarker", "void", "i32"),
    ("allow.sanitize.", "address hwaddress memory thread", "i1", ""),
    ("", "experimental.widenable.condition", "i1", ""),
    ("", "allow.runtime.check", "i1", 'metadata !"a"'),
    ("", "allow.ubsan.check", "i1", "i8 1"),
    ("", "alloc.token.id", "i64", "metadata !0"),
    ("", "codeview.annotation", "void", 'metadata !{!"a"}'),
    ("", "reloc.none", "void", 'metadata !"a"'),
    ("", "experimental.noalias.scope.decl", "void", "metadata !{!1}"),
    ("", "assume cond.loop", "void", "i1"),
    ("", "expect.with.probability", "I", "I, I, double 0.5"),
    ("", "is.constant", "i1", "I"),
    ("", "objectsize", "i64", "P, i1 false, i1 false, i1 false"),
    ("", "prefetch", "void", "P, i32 0, i32 3, i32 1"),
    ("", "pseudoprobe", "void", "i64 1, i64 1, i32 0, i64 0"),
    ("", "launder.invariant.group strip.invariant.group", "P", "P"),
    ("", "preserve.static.offset", "ptr", "ptr"),
    ("", "invariant.start", "ptr", "i64 4, P"),
    ("", "invariant.end", "void", "ptr, i64 4, P"),
    ("", "clear_cache", "void", "ptr, ptr"),
    ("", "public.type.test", "i1", 'ptr, metadata !"a"'),
    ("", "xray.customevent", "void", "ptr, i64"),
    ("", "xray.typedevent", "void", "i64, ptr, i64"),
    ("instrprof.", "cover increment timestamp", "void", PROFILE),
    ("instrprof.", "increment.step", "void", f"{PROFILE}, i64"),
    ("instrprof.", "callsite", "void", f"{PROFILE}, ptr"),
    ("instrprof.", "value.profile", "void", "ptr null, i64 1, i64, i32 0, i32 0"),
    ("instrprof.", "mcdc.parameters", "void", "ptr null, i64 1, i32 1"),
    ("instrprof.", "mcdc.tvbitmap.update", "void", "ptr null, i64 1, i32 1, ptr"),
    ("", "annotation", "i32", f"i32, {TEXT}, {TEXT}, i32 1"),
    ("", "ptr.annotation", "P", f"P, {TEXT}, {TEXT}, i32 1, ptr addrspace(2) null"),
    ("", "var.annotation", "void", f"ptr %slot, {TEXT}, {TEXT}, i32 1, ptr addrspace(2) null"),
    ("experimental.convergence.", "anchor", "token", ""),
    # Memory and addresses.
    ("", "lifetime.start lifetime.end stackrestore", "void", "ptr %slot"),
    ("", "stackprotector", "void", "ptr, ptr %slot"),
    ("", "memcpy memcpy.inline memmove", "void", "P, P, i64, i1 false"),
    ("", "memset memset.inline", "void", "P, i8, i64, i1 false"),
    ("", "experimental.memset.pattern", "void", "P, I, i64, i1 false"),
    ("", "memcpy.element.unordered.atomic", "void", "P align 4, P align 4, i64, i32 4"),
    ("", "memmove.element.unordered.atomic", "void", "P align 4, P align 4, i64, i32 4"),
    ("", "memset.element.unordered.atomic", "void", "P align 2, i8, i64, i32 2"),
    ("", "ptrmask", "P", "P, i64"),
    ("", "load.relative", "ptr", "ptr, i32"),
    ("", "threadlocal.address", "ptr addrspace(2)", TEXT),
    ("preserve.", "array.access.index", "P", "P elementtype([4 x i32]), i32 1, i32 2"),
    ("preserve.", "struct.access.index", "P", "P elementtype({i8, i32}), i32 1, i32 1"),
    ("preserve.", "union.access.index", "P", "P, i32 1"),
    ("loop.dependence.", "raw.mask war.mask", "MASK", f"{ADDRESS}, {ADDRESS}, i64 4"),
    ("masked.", "sdiv srem udiv urem", "VI", "VI, VI, MASK"),
    ("masked.", "load", "VF", "P align 2, MASK, VF"),
    ("masked.", "store", "void", "VF, P align 2, MASK"),
    ("masked.", "expandload", "VF", "ptr, MASK, VF"),
    ("masked.", "compressstore", "void", "VF, ptr, MASK"),
    ("masked.", "gather", "VI", "VP align 2, MASK, VI"),
    ("masked.", "scatter", "void", "VI, VP align 2, MASK"),
    ("matrix.", "column.major.load", "VF", f"ptr, i64, i1 false, i32 2, i32 {LANES // 2}"),
    ("matrix.", "column.major.store", "void", f"VF, ptr, i64, i1 false, i32 2, i32 {LANES // 2}"),
    ("experimental.vector.histogram.", "add uadd.sat umax umin", "void", "VP, I, MASK"),
    # Vectors.
    ("matrix.", "multiply", f"<4 x {real}>", f"VF, VF, i32 2, i32 {LANES // 2}, i32 2"),
    ("matrix.", "transpose", "VF", f"VF, i32 2, i32 {LANES // 2}"),
    ("", "stepvector", "VI", ""),
    ("", "get.active.lane.mask", "MASK", "I, I"),
    ("experimental.", "cttz.elts", "i32", "MASK, i1 false"),
    ("experimental.", "get.vector.length", "i32", "I, i32 4, i1 true"),
    ("experimental.vector.", "compress", "VF", "VF, MASK, VF"),
    ("experimental.vector.", "extract.last.active", "F", "VF, MASK, F"),
    ("experimental.vector.", "match", "MASK", "VI, V2, MASK"),
    ("vector.", "reverse", "VF", "VF"),
    ("vector.", "splice.left splice.right", "VF", "VF, VF, i32 1"),
    ("vector.", "extract", "VI", "V2, i64 0"),
    ("vector.", "insert", "V2", "V2, VI, i64 0"),
    *(("vector.", f"interleave{n}", f"V{n}", ", ".join(["VI"] * n)) for n in range(2, 9)),
    *(("vector.", f"deinterleave{n}", "{" + ", ".join(["VI"] * n) + "}", f"V{n}") for n in range(2, 9)),
    ("vector.partial.reduce.", "add", "VI", "VI, V2"),
    ("vector.partial.reduce.", "fadd", "VF", "VF, VF"),
    ("vector.reduce.", REDUCTIONS, "I", "VI"),
    ("vector.reduce.", FLOAT_REDUCTIONS, "F", "VF"),
    ("vector.reduce.", "fadd fmul", "F", "F, VF"),
    ("vp.", "select merge", "VF", "MASK, VF, VF, i32"),
    ("experimental.vp.", "splice", "VF", "VF, VF, i32 -1, MASK, i32, i32"),
]
PREDICATED = [
    ("vp.", f"{SATURATING} add and ashr lshr mul or sdiv shl srem sub udiv urem xor", "VI", "VI, VI"),
    ("vp.", "bitreverse bswap ctpop", "VI", "VI"),
    ("vp.", "abs ctlz cttz", "VI", "VI, i1 false"),
    ("vp.", "fshl fshr", "VI", "VI, VI, VI"),
    ("vp.", f"{WHOLE} fabs fneg nearbyint rint roundtozero sqrt", "VF", "VF"),
    ("vp.", f"{EXTREMES} copysign fadd fdiv fmul frem fsub", "VF", "VF, VF"),
    ("vp.", "fma fmuladd", "VF", "VF, VF, VF"),
    ("vp.", "fptosi fptoui lrint llrint", "VI", "VF"),
    ("vp.", "sitofp uitofp", "VF", "VI"),
    ("vp.", "fpext", "VD", "VF"),
    ("vp.", "fptrunc", "VF", "VD"),
    ("vp.", "sext zext", "VI", "MASK"),
    ("vp.", "trunc", "MASK", "VI"),
    ("vp.", "inttoptr", "VP", "VI"),
    ("vp.", "ptrtoint", "VI", "VP"),
    ("vp.", "fcmp", "MASK", 'VF, VF, metadata !"olt"'),
    ("vp.", "icmp", "MASK", 'VI, VI, metadata !"slt"'),
    ("vp.", "is.fpclass", "MASK", "VF, i32 96"),
    ("vp.", "cttz.elts", "i32", "VI, i1 false"),
    ("vp.", "load", "VF", "P"),
    ("vp.", "load.ff", "{VF, i32}", "P"),
    ("vp.", "store", "void", "VF, P"),
    ("vp.", "gather", "VF", "VP"),
    ("vp.", "scatter", "void", "VF, VP"),
    ("vp.reduce.", REDUCTIONS, "I", "I, VI"),
    ("vp.reduce.", f"{FLOAT_REDUCTIONS} fadd fmul", "F", "F, VF"),
    ("experimental.vp.", "reverse", "VF", "VF"),
    ("experimental.vp.", "strided.load", "VF", "P, i32"),
    ("experimental.vp.", "strided.store", "void", "VF, P, i32"),
]
CONSTRAINED = [
    (UNARY, "F", f"F, {ROUNDED}"),
    (f"{WHOLE} trunc", "F", f"F, {STRICT}"),
    ("atan2 fadd fdiv fmul frem fsub pow", "F", f"F, F, {ROUNDED}"),
    (EXTREMES, "F", f"F, F, {STRICT}"),
    ("fma fmuladd", "F", f"F, F, F, {ROUNDED}"),
    ("ldexp powi", "F", f"F, i32, {ROUNDED}"),
    ("fcmp fcmps", "i1", f'F, F, metadata !"olt", {STRICT}'),
    ("fpext", "double", f"F, {STRICT}"),
    ("fptrunc", "F", f"double, {ROUNDED}"),
    ("fptosi fptoui llround lround", "I", f"F, {STRICT}"),
    ("llrint lrint", "I", f"F, {ROUNDED}"),
    ("sitofp uitofp", "F", f"I, {ROUNDED}"),
]
CALLS += [(prefix, names, result, f"{arguments}, MASK, i32") for prefix, names, result, arguments in PREDICATED]
CALLS += [("experimental.constrained.", *row) for row in CONSTRAINED]

# Those that need more around them than one call, and the code that calls them.
WRITTEN_OUT = """
@text = internal thread_local addrspace(2) constant [2 x i8] c"a\\00"

define spir_func void @converge(i1 %again) convergent {
  %entry = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %turn = call token @llvm.experimental.convergence.loop() ["convergencectrl"(token %entry)]
  call spir_func void @meet() convergent ["convergencectrl"(token %turn)]
  br i1 %again, label %loop, label %done
done:
  ret void
}
define spir_func void @meet() convergent {
  call void (...) @llvm.fake.use(i32 1)
  ret void
}
declare void @llvm.fake.use(...)

!0 = !{!"a", i1 false}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
"""
# LLVM reads the first as debug records. The tests of variadic functions have the second, and structured.ll the third.
ELSEWHERE = r"llvm\.(dbg\.|va_|structured\.)"


def spell(text):
    return re.sub(r"\b[A-Z][A-Z0-9]*\b", lambda word: TYPES[word[0]], text)


def print_call(name, result, arguments):
    parameters, passed = [], []
    for argument in re.split(r", (?![^{]*})", arguments) if arguments else []:
        if re.fullmatch(r"\w+( align \d+| elementtype.*)?", argument):
            parameters.append(f"{spell(argument.split()[0])} %{len(parameters)}")
            argument += f" %{len(parameters) - 1}"
        passed.append(spell(argument))
    returned = "void" if result == "token" else spell(result)
    attribute = "strictfp" if "constrained" in name else ""
    print(f"define spir_func {returned} @call.{name}({', '.join(parameters)}) {attribute} {{\n  %slot = alloca ptr")
    print(f"  {'' if result == 'void' else '%result = '}call {spell(result)} @{name}({', '.join(passed)})")
    print("  ret void\n}" if returned == "void" else f"  ret {returned} %result\n}}")


calls = {f"llvm.{prefix}{name}": rest for prefix, names, *rest in CALLS for name in names.split()}
print('target triple = "spir64"')
print(WRITTEN_OUT)
missing = []
for line in Path(names_file).read_text().splitlines():
    name, _, refusal = line.partition(" ")
    if refusal or f"@{name}(" in WRITTEN_OUT or re.match(ELSEWHERE, name):
        continue
    if name in calls:
        print_call(name, *calls[name])
    else:
        missing.append(name)
if missing:
    sys.exit(f"neither refused nor translated: {' '.join(missing)}")
