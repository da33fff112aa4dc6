# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""declared.py KhronosHeaders.h < SYMBOLS: fails unless the symbols are the functions that the headers declare."""

import re
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "tools/dropin"))
from read_headers import LIBRARY, OPTIONS, list_functions, without_comments  # noqa: E402

folder = Path(re.search(r'#include "(.*)"', Path(sys.argv[1]).read_text())[1]).parent
functions = list_functions(without_comments(folder / LIBRARY) + without_comments(folder / OPTIONS))
declared = Counter(function.name for function in functions if not function.has_body)
exported = Counter(re.findall(r" T (?:\w+::)+(\w+)", sys.stdin.read()))
assert len(declared) > 30
assert declared == exported, f"lacks {declared - exported}, and adds {exported - declared}"
