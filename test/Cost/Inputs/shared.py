# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Prints SPIR-V assembly in which 2,000 variables share one constant of 2^22 leaves: `shared.py LEAF [array]`.

LLVM's text cannot say this, since it spells out each part wherever it occurs.
"""

import sys

LEVELS, VARIABLES = 22, 2000
LEAVES = {
    "number": "%t0 = OpTypeInt 8 0\n%c0 = OpConstant %t0 1",
    "odd-width": "%t0 = OpTypeInt 24 0\n%c0 = OpConstant %t0 1",
    "address": """%t0 = OpTypePointer CrossWorkgroup %int
        %target = OpVariable %t0 CrossWorkgroup %two
        %c0 = OpSpecConstantOp %t0 InBoundsPtrAccessChain %target %two""",
}
LEAVES["import"] = LEAVES["address"].replace("CrossWorkgroup %two", "CrossWorkgroup")

for name in "Addresses", "Kernel", "Linkage", "Int8", "ArbitraryPrecisionIntegersINTEL":
    print(f"OpCapability {name}")
print('OpExtension "SPV_INTEL_arbitrary_precision_integers"\nOpMemoryModel Physical64 OpenCL')
if sys.argv[1] == "import":
    print('OpDecorate %target LinkageAttributes "target" Import')
for n in range(VARIABLES):
    print(f'OpDecorate %v{n} LinkageAttributes "v{n}" Export')
print("%int = OpTypeInt 32 0\n%two = OpConstant %int 2", LEAVES[sys.argv[1]], sep="\n")
composite = "OpSpecConstantComposite" if sys.argv[1] in ("address", "import") else "OpConstantComposite"
for n in range(LEVELS):
    kind = f"OpTypeArray %t{n} %two" if "array" in sys.argv else f"OpTypeStruct %t{n} %t{n}"
    print(f"%t{n + 1} = {kind}\n%c{n + 1} = {composite} %t{n + 1} %c{n} %c{n}")
print(f"%pointer = OpTypePointer CrossWorkgroup %t{LEVELS}")
for n in range(VARIABLES):
    print(f"%v{n} = OpVariable %pointer CrossWorkgroup %c{LEVELS}")
