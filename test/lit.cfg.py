import os
import sys

import lit.formats
from lit.TestingConfig import SubstituteCaptures

config.name = "llvm-spirv"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".cl", ".clcpp", ".spt", ".spvasm", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.environment["PATH"] = os.pathsep.join([*config.tool_dirs, os.environ["PATH"]])

macros = {
    # Writes %t.spv, validates it, and prints it as text.
    "write": r"llvm-spirv \1 -o %t.spv && spirv-val %t.spv && llvm-spirv -to-text %t.spv -o -",
    # Prints the IR that %t.spv reads as.
    "read": r"llvm-spirv -r \1 %t.spv -o - | llvm-dis",
    # Passes if the command that follows exits with this status.
    "status": r"""sh -c '"$@"; test $? = \1' sh""",
}
config.substitutions += [(rf"%{name}\(([^)]*)\)", SubstituteCaptures(text)) for name, text in macros.items()]
config.substitutions += [
    ("%assemble", "spirv-as %s -o %t.spv && spirv-val %t.spv"),
    ("%opencl", "clang --target=spir64 -O2 -c -emit-llvm %s -o %t.bc"),
    ("%python", sys.executable),
    ("%install", f"{config.cmake} --install {config.build_dir} --prefix"),
    ("%cxx", config.cxx),
]
