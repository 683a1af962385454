"""Draws speed-ups as bars on a logarithmic scale, in SVG."""

import math
from collections.abc import Mapping
from xml.sax.saxutils import escape

from harness.markdown import times

WIDTH, LEFT, RIGHT, TOP, ROW = 720, 190, 60, 40, 18
COLOURS = ("#2a6fb0", "#2f8f6b", "#c4762a", "#8059a8", "#b0485a")


def text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {attributes}>{escape(words)}</text>'


def draw(title: str, panels: Mapping[str, Mapping[str, float]]) -> str:
    """Each panel has a heading, and a ratio for each label. A ratio below one points left."""
    exponents = [math.log10(ratio) for bars in panels.values() for ratio in bars.values()]
    low, high = min(0, math.floor(min(exponents))), max(1, math.ceil(max(exponents)))

    def x_of(exponent: float) -> float:
        return LEFT + (exponent - low) / (high - low) * (WIDTH - LEFT - RIGHT)

    bars_drawn = []
    y = TOP
    for index, (heading, bars) in enumerate(panels.items()):
        y += ROW + 6
        bars_drawn.append(text(12, y, heading, 'font-weight="bold"'))
        for label, ratio in sorted(bars.items(), key=lambda bar: -bar[1]):
            y += ROW
            start, end = sorted((x_of(0), x_of(math.log10(ratio))))
            bars_drawn += [
                text(LEFT - 8, y, label, 'text-anchor="end"'),
                f'<rect x="{start:.1f}" y="{y - 11}" width="{end - start:.1f}" height="13" '
                f'fill="{COLOURS[index % len(COLOURS)]}"/>',
                text(end + 5, y, times(ratio)),
            ]

    scale = []
    for exponent in range(low, high + 1):
        x = x_of(exponent)
        scale += [
            f'<path d="M{x:.1f} {TOP + ROW + 10}V{y + 10}" stroke="#ddd"/>',
            text(x, y + 24, f"{10 ** exponent:,}x", 'text-anchor="middle" fill="#666"'),
        ]
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y + 36}" '
        f'viewBox="0 0 {WIDTH} {y + 36}" font-family="sans-serif" font-size="12" fill="#222">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(12, 26, title, 'font-size="15" font-weight="bold"'),
        *scale,
        *bars_drawn,
        "</svg>\n",
    ])
