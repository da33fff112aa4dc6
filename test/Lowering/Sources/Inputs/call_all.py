# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Makes IR that calls each function which the IR on standard input declares."""

import re
import sys

print('target triple = "spirv64"')
for result, name, parameters in re.findall(r"^declare (.*?) @(__\w+)\((.*)\)[^()]*$", sys.stdin.read(), re.M):
    unwanted = r"\b(dso_local|hidden|noundef|signext|zeroext|addrspace\(5\)) ?"
    result = re.sub(unwanted, "", result)
    types = re.sub(unwanted, "", parameters).split(", ")
    arguments = ", ".join(f"{kind} %a{number}" for number, kind in enumerate(types))
    print(f"declare {result} @{name}({arguments})")
    print(f"define {result} @call.{name}({arguments}) {{")
    print(f"  {'' if result == 'void' else '%r = '}call {result} @{name}({arguments})")
    print(f"  ret {result} {'' if result == 'void' else '%r'}\n}}")
