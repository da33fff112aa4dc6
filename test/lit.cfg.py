# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import os
import shutil
import sys

import lit.formats
from lit.TestingConfig import SubstituteCaptures

config.name = "llvm-spirv"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".cl", ".clcpp", ".spt", ".spvasm", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.environment["PATH"] = os.pathsep.join([*config.tool_dirs, os.environ["PATH"]])

gpu_clang = f"clang++ -std=c++17 -I{config.test_source_root}/Inputs -c -emit-llvm"
# A CUDA toolkit that happens to be installed must not change the IR.
no_toolkit = f"-nocudainc -nocudalib --cuda-path={config.test_source_root} -Wno-unknown-cuda-version"
macros = {
    # Writes %t.spv, validates it, and prints it as text.
    "write": r"llvm-spirv \1 -o %t.spv && spirv-val %t.spv && llvm-spirv -to-text %t.spv -o -",
    # Prints the IR that %t.spv reads as, and checks that it can be written again.
    "read": rf"%python {config.test_source_root}/Inputs/read.py %t.spv \1",
    # Passes if the command that follows exits with this status.
    "status": r"""sh -c '"$@"; test $? = \1' sh""",
}
config.substitutions += [(rf"%{name}\(([^)]*)\)", SubstituteCaptures(text)) for name, text in macros.items()]
config.substitutions += [
    ("%assemble", "spirv-as %s -o %t.spv && spirv-val %t.spv"),
    ("%opencl", "clang --target=spir64 -O2 -c -emit-llvm %s -o %t.bc"),
    ("%cuda", f"{gpu_clang} -xcuda --cuda-device-only --cuda-gpu-arch=sm_80 --cuda-feature=+ptx80 {no_toolkit}"),
    ("%hip", f"{gpu_clang} -xhip --offload-device-only --offload-arch=gfx1030 -nogpuinc -nogpulib"),
    ("%python", sys.executable),
    ("%{lit}", os.path.abspath(sys.argv[0])),
    ("%install", f"{config.cmake} --install {config.build_dir} --prefix"),
    ("%cxx", config.cxx),
    ("%{compilers}", config.compilers),
    ("%cpack", config.cpack),
    ("%cmake", config.cmake),
    ("%build", config.build_dir),
    ("%examples", os.path.join(config.test_source_root, "..", "examples")),
    ("%major", str(config.llvm_major)),
    ("%library", config.library),
    ("%dylib", config.shared_library),
    ("%plugin", config.plugin),
    ("%dropin", config.dropin),
    # In KiB. Without optimisation, frames are several times as large.
    ("%{stack}", "256" if config.optimized else "1024"),
    ("%{pocl}", config.pocl),
    ("%{grammar}", config.grammar),
    ("%{llvm}", config.llvm_dir),
]
if config.llvm_major < 22:
    # So that one set of checks serves every version, and what is read can be written again.
    config.substitutions.append(("llvm-spirv -r ", "llvm-spirv -r --spirv-handles-as-pointers=false "))

# "llvm-21" stands for that version or a later one.
config.available_features.update(f"llvm-{major}" for major in range(19, config.llvm_major + 1))
optional = {"dylib": config.shared_library, "plugin": config.plugin, "dropin": config.dropin, "pocl": config.pocl}
optional["top-level"] = os.path.exists(os.path.join(config.build_dir, "CPackConfig.cmake"))
optional["spirv-backend"] = "SPIRV" in config.llvm_targets
optional["machine-backends"] = all(name in config.llvm_targets for name in ("AArch64", "AMDGPU", "NVPTX", "X86"))
for tool in ("rustc", "dpkg-shlibdeps", "llvm-spirv-15", "llvm-spirv-leak-tests", "zsh"):
    optional[tool] = shutil.which(tool, path=config.environment["PATH"])
config.available_features.update(name for name, path in optional.items() if path)
