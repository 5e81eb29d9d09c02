"""Lines of styled text, measured in terminal cells. Nothing here is ever parsed as markup."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from prompt_toolkit.utils import get_cwidth


class Piece(NamedTuple):
    text: str
    style: str = ""
    click: str = ""  # the key that a click on it presses


Line = list[Piece]

_RED_CARD = re.compile("((?:10|[2-9JQKA])[♦♥])")


def cells(line: Iterable[Piece]) -> int:
    return sum(get_cwidth(piece.text) for piece in line)


def text(words: str, style: str = "") -> Line:
    """With any red cards in red."""
    parts = enumerate(_RED_CARD.split(words))
    return [Piece(part, f"{style} red" if at % 2 else style) for at, part in parts if part]


def _head(words: str, width: int) -> str:
    used = 0
    for at, char in enumerate(words):
        if (used := used + get_cwidth(char)) > width:
            return words[:at]
    return words


def clip(line: Line, width: int) -> Line:
    if cells(line) <= width:
        return line
    kept: Line = []
    for piece in line:
        head = _head(piece.text, width - 1 - cells(kept))
        kept.append(piece._replace(text=head))
        if head != piece.text:
            return [*kept, Piece("…" * (width > 0), piece.style)]
    return kept


def fit(line: Line, width: int) -> Line:
    line = clip(line, width)
    return [*line, Piece(" " * (width - cells(line)))]


def centre(line: Line, width: int) -> Line:
    line = clip(line, width)
    return fit([Piece(" " * ((width - cells(line)) // 2)), *line], width)


def spread(left: Line, right: Line, width: int) -> Line:
    """The right gives way if there is no room for both."""
    gap = width - 1 - cells(left) - cells(right)
    return [*left, Piece(" " * gap), *right] if right and gap > 0 else left


def wrap(words: str, width: int, style: str = "", indent: int = 2) -> list[Line]:
    room, rows = max(2, width - indent - 1), [""]
    for word in words.split(" "):
        if rows[-1] and get_cwidth(f"{rows[-1]} {word}") > room:
            rows.append("")
        rows[-1] = f"{rows[-1]} {word}" if rows[-1] else word
        while (head := _head(rows[-1], room)) != rows[-1]:
            rows[-1:] = [head, rows[-1][len(head) :]]
    return [[Piece(" " * indent), *text(row, style)] for row in rows]


def rule(width: int) -> Line:
    return [Piece(" " + "─" * (width - 2), "faint")]


def exactly(lines: Sequence[Line], height: int) -> list[Line]:
    return [*lines, *[[]] * height][: max(0, height)]


def beside(left: Sequence[Line], right: Sequence[Line], width: int) -> list[Line]:
    return [fit(one or [], width) + (two or []) for one, two in zip_longest(left, right)]


def title(words: str, right: Line, width: int) -> Line:
    name = Piece(" Fichead a Dhà", "strong")
    return spread([name, Piece(f" · {words}" * bool(words))], right, width)


def key_bar(keys: Sequence[tuple[str, str]], width: int) -> Line:
    """Those that do not fit are dropped from the front: the last is always the way out."""
    while True:
        line: Line = []
        for key, does in keys:
            click = "escape" if key == "esc" else key
            line += [Piece("  "), Piece(key, "strong", click), Piece(f" {does}", "faint", click)]
        if cells(line) <= width or len(keys) == 1:
            return line
        keys = keys[1:]
