# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

"""A bar chart of ratios, as SVG."""

import math
from xml.sax.saxutils import escape

COLOURS = ["#1f77b4", "#2ca02c", "#ff7f0e", "#9467bd"]
WIDTH, LEFT, RIGHT, BAR, GAP, LEGEND = 720, 150, 60, 15, 14, 18


def bars(title: str, series: list[str], groups: dict[str, list[float | None]]) -> str:
    """Each group has a ratio, or none, for each series. The scale is logarithmic, from 1."""
    largest = max(ratio for ratios in groups.values() for ratio in ratios if ratio)
    top = 40 + LEGEND * len(series)
    bottom = top + len(groups) * (BAR * len(series) + GAP)

    def x(ratio: float) -> float:
        return LEFT + (WIDTH - LEFT - RIGHT) * math.log(max(ratio, 1)) / math.log(max(largest, 2))

    def text(at: float, y: float, words: str, anchor: str = "start") -> str:
        return f'<text x="{at:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'

    def box(at: float, y: float, width: float, height: float, colour: str) -> str:
        return f'<rect x="{at:.0f}" y="{y:.0f}" width="{width:.0f}" height="{height:.0f}" fill="{colour}"/>'

    parts = [box(0, 0, WIDTH, bottom + 24, "white"), text(LEFT, 20, title)]
    for index, name in enumerate(series):
        y = 30 + LEGEND * index
        parts += [box(LEFT, y, 12, 12, COLOURS[index]), text(LEFT + 18, y + 11, name)]
    for tick in (step * 10**power for power in range(4) for step in (1, 2, 5)):
        if tick <= largest:
            parts += [box(x(tick), top, 1, bottom - top, "#ddd"), text(x(tick), bottom + 14, f"{tick}×", "middle")]
    for row, (name, ratios) in enumerate(groups.items()):
        start = top + row * (BAR * len(series) + GAP) + GAP // 2
        parts.append(text(LEFT - 10, start + BAR * len(series) / 2 + 4, name, "end"))
        for index, ratio in enumerate(ratios):
            y = start + BAR * index
            parts.append(box(LEFT, y, x(ratio or 1) - LEFT, BAR - 2, COLOURS[index]))
            parts.append(text(x(ratio or 1) + 4, y + 11, f"{ratio:.1f}" if ratio else "failed"))
    size = f'width="{WIDTH}" height="{bottom + 24}" font-family="sans-serif" font-size="12"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', *parts, "</svg>\n"])
