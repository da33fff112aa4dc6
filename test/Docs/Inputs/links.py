# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""Prints each link or source path in the Markdown pages that leads nowhere, and each folder that has no place there."""

import re
import sys
from pathlib import Path

root = Path(sys.argv[1])


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


for page in [root / "README.md", *root.glob("docs/*.md")]:
    text = page.read_text()
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            print(f"{page.name}: {file}#{anchor}")
    for path in re.findall(r"`((?:\w+/)+\w+\.(?:cpp|h|py|test|ll))`", text):
        if not (root / path).exists() and not (root / "lib/SPIRV" / path).exists():
            print(f"{page.name}: {path}")

for folder in (root / "lib/SPIRV").glob("*/"):
    if folder.is_dir() and f"| `{folder.name}` |" not in (root / "docs/architecture.md").read_text():
        print(f"architecture.md lacks {folder.name}")
for page in root.glob("docs/*.md"):
    if f"(docs/{page.name})" not in (root / "README.md").read_text():
        print(f"README.md lacks {page.name}")
