# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Runs an instrumented llvm-spirv on typical work, and merges what it counts into a profile for the compiler.

The kernels are generated, in the manner of image filters, of hash functions and of SYCL, so that no benchmark is
trained on.
"""

import argparse
import os
import random
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

MODULES, LEVELS = 10, (["-O0"], ["-O2"], ["-O2", "-g"])
ROOT = Path(__file__).resolve().parent.parent

PRELUDE = """
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant uint table[8] = {3, 141, 59, 26535, 89, 793, 2384, 626};
typedef struct { uint words[16]; ulong length; float4 gain; } State;
static inline float4 blend(float4 a, float4 b, float t) { return a * (1 - t) + b * t; }
void absorb(State *s, global const uint *from, int count) {
  for (int i = 0; i < count; ++i) s->words[i & 15] ^= from[i];
  s->length += count;
}
"""
KERNEL = """
kernel void k{number}(read_only image2d_t in, write_only image2d_t out, global uint *words, global float *weights,
                      local float *tile, int width, int height, float f) {{
  const int x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height) return;
  State s = {{0}};
  float4 v = read_imagef(in, nearest, (int2)(x, y));
  uint u = words[y * width + x], w = x;
  {body}
  words[y * width + x] = u + w + s.words[u & 15];
  write_imagef(out, (int2)(x, y), v * f);
}}
"""
# N stands for a small number, and BODY for more statements.
STATEMENTS = [
    "v += read_imagef(in, nearest, (int2)(x + N, y - N)) * weights[N];",
    "v = blend(v, s.gain, clamp(f * N.5f, 0.0f, 1.0f));",
    "v.xyz = fmax(v.zyx - N.25f, (float3)(0)) / (v.w + f);",
    "f = sqrt(fabs(dot(v, v) - N)) + native_exp(-f) * pow(f, N.1f);",
    "f += v.x > N ? weights[y * width + N] : (float)(u & N) / v.y;",
    "u = rotate(u + table[w & 7], Nu) ^ (w >> N);",
    "w += (u & s.words[N]) | (~u & Nu); s.words[N] = u * w;",
    "s.length = s.length * N + ((ulong)u << 32 | w); u ^= s.length >> N;",
    "absorb(&s, words + N, min(width, N));",
    "tile[get_local_id(0) + N] = f; barrier(CLK_LOCAL_MEM_FENCE); f -= tile[w % N];",
    "if (f < v.y * N && u != w) { BODY } else { BODY }",
    "for (int i = 0; i < height - N; ++i) { w += words[i]; BODY }",
    "switch (u % N) { case 0: BODY break; case 2: w = N; break; default: BODY }",
]

# C++ as SYCL has it: layers of small templates, generic pointers, and builtins by their SPIR-V names.
CXX_PRELUDE = """
#pragma OPENCL EXTENSION __cl_clang_non_portable_kernel_param_types : enable
extern const global ulong3 __spirv_BuiltInGlobalInvocationId, __spirv_BuiltInGlobalOffset;
float __spirv_ocl_fmax(float, float);
int __spirv_AtomicIAdd(global int *, int, int, int);
void __spirv_ControlBarrier(int, int, int);
namespace detail {
enum class Mode { Read, Write, Both };
template <typename T, int Size> struct Array {
  using Element = T;
  T items[Size];
  T &operator[](int at) { return items[at]; }
};
}
namespace parallel {
using detail::Array, detail::Mode;
template <int Rank> struct Id : Array<ulong, Rank> {
  static Id here() { return {{{__spirv_BuiltInGlobalInvocationId.x - __spirv_BuiltInGlobalOffset.x}}}; }
};
template <typename T, int Rank, Mode How> class View {
  Id<Rank> start;
  global T *data;
public:
  View(global T *data, Id<Rank> start) : start(start), data(data) {}
  T &operator[](Id<Rank> at) { return data[at[0] + start[0]]; }
};
template <int Rank, typename Work> void run(const Work &work) { work(Id<Rank>::here()); }
}
"""
CXX_KERNEL = """
kernel void k{rank}(global float *in, global int *count, parallel::Id<{rank}> start) {{
  parallel::View<float, {rank}, parallel::Mode::Both> view(in, start);
  parallel::run<{rank}>([&](parallel::Id<{rank}> at) {{
    view[at] = __spirv_ocl_fmax(view[at] * {rank}, view[start]);
    __spirv_ControlBarrier(2, 2, 272);
    for (int i = 0; i < at[0]; ++i)
      if (in[i] > view[at]) __spirv_AtomicIAdd(count, 1, 0, i);
  }});
}}
"""
CXX_LEVELS = (["-O0", "-g"], ["-O2"])


def make_statements(chance: random.Random, count: int, depth: int = 0) -> str:
    simple = [statement for statement in STATEMENTS if "BODY" not in statement]
    text = "\n".join(chance.choices(STATEMENTS if depth < 2 else simple, k=count))
    text = re.sub(r"\bN(?=u?\b)", lambda _: str(chance.randint(3, 15)), text)
    return re.sub("BODY", lambda _: make_statements(chance, 2, depth + 1), text)


def make_modules(clang: Path, folder: Path) -> Iterator[Path]:
    chance = random.Random(0)
    for size in range(1, MODULES + 1):
        kernels = (KERNEL.format(number=n, body=make_statements(chance, chance.randint(2, 25))) for n in range(size))
        in_c = PRELUDE + "".join(kernels)
        in_cxx = CXX_PRELUDE + "".join(CXX_KERNEL.format(rank=n + 1) for n in range(size))
        for language, source, levels in ("cl", in_c, LEVELS), ("clcpp", in_cxx, CXX_LEVELS):
            for level in levels:
                module = folder / f"{language}{size}{''.join(level)}.bc"
                flags = ["--target=spir64", *level, "-c", "-emit-llvm", f"-x{language}"]
                subprocess.run([clang, *flags, "-", "-o", module], input=source, text=True, check=True)
                yield module


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", type=Path, required=True, help="llvm-spirv, built with -fprofile-generate")
    parser.add_argument("--clang", type=Path, required=True, help="a clang whose bitcode the tool reads")
    parser.add_argument("--profdata", type=Path, required=True, help="llvm-profdata of the compiler that built it")
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        counting = os.environ | {"LLVM_PROFILE_FILE": str(folder / "%m.profraw")}
        spirv = folder / "module.spv"
        # The execution tests have what other languages need, which must not be taken for code that never runs.
        others = sorted((ROOT / "test/Execution").glob("*.ll"))
        for module in [*make_modules(args.clang, folder), *others]:
            # Some of those need a later LLVM, and their errors are of no interest.
            errors = subprocess.DEVNULL if module in others else None
            written = subprocess.run([args.tool, module, "-o", spirv], env=counting, stderr=errors, check=not errors)
            if written.returncode == 0:
                for spelling in ("CL1.2", "SPV-IR"):
                    read = [args.tool, "-r", f"--spirv-target-env={spelling}", spirv, "-o", folder / "back.bc"]
                    subprocess.run(read, env=counting, check=True)
        subprocess.run([args.profdata, "merge", "-o", args.output, *folder.glob("*.profraw")], check=True)


if __name__ == "__main__":
    main()
