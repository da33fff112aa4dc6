# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Gives the Khronos translator's test files what they expect of lit. utils/check_khronos.py runs it."""

import os
import shutil
import subprocess

import lit.formats

config.name = "khronos"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".cl", ".spt", ".spvasm"]
config.test_source_root = lit_config.params["tests"]
config.test_exec_root = lit_config.params["output"]
path = config.environment["PATH"] = os.environ["PATH"]


def ask_clang(flag):
    return subprocess.check_output(["clang", flag], text=True).strip()


host = ask_clang("-dumpmachine")
config.available_features.update(["default_triple", "object-emission", f"target={host}"])
config.available_features.update(t for t in ("spirv-as", "spirv-dis", "spirv-link") if shutil.which(t, path=path))
if "spirv-dis" in config.available_features:
    config.available_features.add("libspirv_dis")

config.substitutions += [
    ("%clang_cc1", f"clang -cc1 -nostdsysteminc -internal-isystem {ask_clang('-print-resource-dir')}/include"),
    ("%llc_dwarf", "llc"),
    ("%triple", host),
    # What makes the Khronos translator abort is an ordinary error here.
    ("not --crash", "not"),
]
