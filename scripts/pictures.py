"""What a terminal showed, as an SVG that plays in a loop."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from typing import NamedTuple

import pyte
from pyte.screens import Char

# In pixels.
WIDE = 9  # a cell
HIGH = 17
BASELINE = 13.5
MARGIN = 10

PAPER = "#16191c"
INKS = {
    "default": "#e6e3da",
    "red": "#ff7b72",
    "green": "#6fdc8c",
    "cyan": "#6cc7e6",
    "magenta": "#e39be0",
}
FAINT = 2  # the terminal's codes
ITALIC = 3
COLOUR_FOLLOWS = (38, 48)

Row = tuple[Char, ...]


class Frame(NamedTuple):
    """The whole window, from a moment on."""

    at: float  # seconds
    rows: tuple[Row, ...]


class Emulator(pyte.Screen):
    """pyte forgets that text is faint, so this keeps it as italic, which the game never uses."""

    def select_graphic_rendition(self, *attrs: int, **options: bool) -> None:
        codes = list(attrs)
        at = 0
        while at < len(codes):
            if codes[at] == FAINT:
                codes[at] = ITALIC
            at += 3 if codes[at] in COLOUR_FOLLOWS else 1
        super().select_graphic_rendition(*codes)

    def rows(self) -> tuple[Row, ...]:
        columns = range(self.columns)
        return tuple(tuple(self.buffer[y][x] for x in columns) for y in range(self.lines))


def film(frames: Sequence[Frame], until: float) -> str:
    """Each distinct row is drawn once. A viewer that cannot play it shows the first frame."""
    width = len(frames[0].rows[0]) * WIDE + 2 * MARGIN
    height = len(frames[0].rows) * HIGH + 2 * MARGIN
    distinct = dict.fromkeys(row for frame in frames for row in frame.rows)
    numbers = {row: number for number, row in enumerate(distinct)}
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15">',
        f'<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>',
        "<defs>",
        *(f'<g id="r{number}">{"".join(_draw(row))}</g>' for row, number in numbers.items()),
        "</defs>",
    ]
    start = frames[0].at
    for y in range(len(frames[0].rows)):
        changes = [next(same) for _, same in groupby(frames, lambda frame, y=y: frame.rows[y])]
        shown = [f"#r{numbers[frame.rows[y]]}" for frame in changes]
        times = ";".join(f"{(frame.at - start) / (until - start):.4f}" for frame in changes)
        parts.append(
            f'<use href="{shown[0]}" x="{MARGIN}" y="{MARGIN + y * HIGH}">'
            f'<animate attributeName="href" values="{";".join(shown)}" keyTimes="{times}" '
            f'calcMode="discrete" dur="{until - start:.1f}s" repeatCount="indefinite"/></use>'
        )
    return "\n".join([*parts, "</svg>\n"])


def _colours(cell: Char) -> tuple[str, str]:
    """Its ink and its ground."""
    ink = INKS.get(cell.fg, f"#{cell.fg}")
    ground = PAPER if cell.bg == "default" else f"#{cell.bg}"
    return (ground, ink) if cell.reverse else (ink, ground)


def _draw(row: Row) -> Iterator[str]:
    """Each character is placed in its own cell, so that any font lines up."""
    x = 0
    for ground, cells in groupby(row, lambda cell: _colours(cell)[1]):
        width = len(list(cells)) * WIDE
        if ground != PAPER:  # a little too tall, so that no seam shows when it is scaled
            yield f'<rect x="{x}" width="{width}" height="{HIGH + 0.5}" fill="{ground}"/>'
        x += width
    runs: dict[tuple[str, bool, bool], dict[int, str]] = {}
    for column, cell in enumerate(row):
        if cell.data.strip():
            look = _colours(cell)[0], cell.bold, cell.italics
            runs.setdefault(look, {})[column * WIDE] = cell.data
    for (ink, bold, faint), letters in runs.items():
        weight = ' font-weight="bold"' if bold else ""
        opacity = ' opacity=".55"' if faint else ""
        places = " ".join(map(str, letters))
        words = escape("".join(letters.values()))
        yield f'<text x="{places}" y="{BASELINE}" fill="{ink}"{weight}{opacity}>{words}</text>'
