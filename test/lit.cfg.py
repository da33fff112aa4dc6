# ruff: noqa: F821
import os
import sys

import lit.formats

config.name = "llvm-spirv"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".cl", ".clcpp", ".spt", ".spvasm", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.environment["PATH"] = os.pathsep.join([*config.tool_dirs, os.environ["PATH"]])

# Both validate the module that they write, %t.spv, and then print it.
config.substitutions += [
    (r"%write\(([^)]*)\)", r"llvm-spirv \1 -o %t.spv && spirv-val %t.spv && llvm-spirv -to-text %t.spv -o -"),
    (r"%assemble", "spirv-as %s -o %t.spv && spirv-val %t.spv"),
    (r"%read\(([^)]*)\)", r"llvm-spirv -r \1 %t.spv -o - | llvm-dis"),
    ("%python", sys.executable),
]
