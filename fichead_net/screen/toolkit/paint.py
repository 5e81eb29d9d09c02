"""Lines of styled text, measured in terminal cells. Nothing here is ever parsed as markup."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

import wcwidth

from fichead_net.screen.toolkit.keys import Press

JOINER = "\N{ZERO WIDTH JOINER}"
_FLAG_LETTERS = {
    ord("\N{REGIONAL INDICATOR SYMBOL LETTER A}") + at: chr(ord("A") + at) for at in range(26)
}


class Glyph(NamedTuple):
    """One character, and the cells that it takes."""

    text: str
    width: int


def glyphs(words: str) -> list[Glyph]:
    """The characters that a person sees in some text, without any that take no room.

    >>> [glyph.text for glyph in glyphs("a👍🏽🇬🇧")]
    ['a', '👍', 'GB']
    """
    if words.isascii() and words.isprintable():
        return [Glyph(letter, 1) for letter in words]
    measured = ((seen, wcwidth.width(seen)) for seen in wcwidth.iter_graphemes(words))
    return [Glyph(_steady(seen, width), width) for seen, width in measured if width]


def _steady(seen: str, width: int) -> str:
    first = seen[0]
    if ord(first) in _FLAG_LETTERS:
        return seen.translate(_FLAG_LETTERS)[:width].ljust(width)
    if len(seen) == 1 or first.isalpha():  # a letter keeps its accents and vowel signs
        return seen.replace(JOINER, "")
    spare = width - wcwidth.width(first)
    return first + " " * spare if spare >= 0 else "?"


CARET = "caret"  # the style of an empty piece that marks where the terminal's cursor goes
COLUMN = 84  # cells. Menus and prose keep to this, in the middle of a wider window
RULED_FROM = 14  # lines: the least height at which horizontal dividers are drawn


class Piece(NamedTuple):
    """A run of text in one style."""

    text: str
    style: str = ""  # names from theme.py, with spaces between
    click: Press | None = None  # what a click on it presses


Line = list[Piece]

_RED_CARD = re.compile("((?:10|[2-9JQKA])[♦♥])")


@lru_cache(maxsize=2048)  # a redraw measures much the same text as the last
def _width(words: str) -> int:
    """The cells of the glyphs that are drawn. wcwidth's measure of the whole text can differ."""
    return (
        len(words)
        if words.isascii() and words.isprintable()
        else sum(one.width for one in glyphs(words))
    )


def cells(line: Iterable[Piece]) -> int:
    return sum([_width(piece.text) for piece in line])


def blank(width: int) -> Piece:
    return Piece(" " * width)


def text(words: str, style: str = "") -> Line:
    """Text as a line, with any red cards in red."""
    line = []
    for at, part in enumerate(_RED_CARD.split(words)):
        is_card = at % 2 == 1  # split() puts each match between two stretches of other text
        if part:
            line.append(Piece(part, f"{style} red" if is_card else style))
    return line


def clip(line: Line, width: int) -> Line:
    """A line cut short with an ellipsis if need be, and never inside a character.

    >>> [piece.text for piece in clip([Piece("山田太郎")], 6)]
    ['山田', '…']
    """
    if cells(line) <= width:
        return line
    if width <= 0:
        return []
    kept: Line = []
    room = width - 1
    for piece in line:
        if cells([piece]) > room:
            head = _head(piece.text, room)
            return [*kept, piece._replace(text=head), Piece("…", piece.style)]
        kept.append(piece)
        room -= cells([piece])
    return kept


def _head(words: str, width: int) -> str:
    head = ""
    for seen in wcwidth.iter_graphemes(words):
        width -= _width(seen)
        if width < 0:
            break
        head += seen
    return head


def fit(line: Line, width: int) -> Line:
    """A line clipped or padded to exactly this width."""
    line = clip(line, width)
    return [*line, blank(width - cells(line))]


def centre(line: Line, width: int) -> Line:
    line = clip(line, width)
    return fit([blank((width - cells(line)) // 2), *line], width)


def spread(left: Line, right: Line, width: int) -> Line:
    """One line at the left and one at the right, which gives way if there is no room."""
    gap = width - 1 - cells(left) - cells(right)
    if right and gap > 0:
        return [*left, blank(gap), *right]
    return left


def wrap(words: str, width: int, style: str = "", indent: int = 2) -> list[Line]:
    """Text wrapped to at least one line, with a margin of one cell on the right."""
    room = max(2, width - indent - 1)
    return [[blank(indent), *text(row, style)] for row in _rows(words, room)]


@lru_cache(maxsize=1024)
def _rows(words: str, width: int) -> Sequence[str]:
    if _width(words) <= width and words == words.strip():
        return [words]
    for room in range(width, 1, -1):  # narrower, if wcwidth's measure falls short of what is drawn
        rows = wcwidth.wrap(words, room, break_on_hyphens=False) or [""]
        if max(map(_width, rows)) <= width:
            break
    return rows


def first_to_fit(choices: Sequence[Line], width: int) -> Line:
    """The fullest way to say something that there is room for. The last is cut if need be."""
    return next((line for line in choices if cells(line) <= width), clip(choices[-1], width))


def on(surface: str, line: Line) -> Line:
    """The line as it looks on a surface that theme.py names."""
    return [Piece(words, f"{style} {surface}", click) for words, style, click in line]


def rule(width: int) -> Line:
    return [Piece(" " + "─" * (width - 2), "faint")]


def exactly(lines: Sequence[Line], height: int) -> list[Line]:
    """Lines cut or padded to this many."""
    padding: list[Line] = [[] for _ in range(height - len(lines))]
    return [*lines[: max(0, height)], *padding]


def midway(lines: Sequence[Line], height: int) -> list[Line]:
    """Lines padded above and below to this many."""
    return exactly([*exactly([], (height - len(lines)) // 2), *lines], height)


def inset(lines: Sequence[Line], column: int, width: int) -> list[Line]:
    """Lines that were painted for a `column`, moved to the middle of a wider window."""
    return [[blank((width - column) // 2), *line] for line in lines]


def heading(words: str, width: int) -> Line:
    """The top line of a pane."""
    return [Piece(f"  {words} ", "strong"), Piece("─" * (width - len(words) - 4), "faint")]


def beside(left: Sequence[Line], right: Sequence[Line], width: int) -> list[Line]:
    """Two columns, of which the left has this width."""
    return [fit(one or [], width) + (two or []) for one, two in zip_longest(left, right)]


def title(words: str, right: Line, width: int) -> Line:
    """The top line of a page. The game's name gives way first."""
    name = [Piece(" Fichead a Dhà", "strong")]
    if not words:
        return spread(name, right, width)
    left = [*name, Piece(f" · {words}")]
    if cells(left + right) + 2 > width:
        left = [Piece(f" {words}")]
    return spread(left, right, width)


def definitions(entries: Sequence[tuple[str, str]], width: int) -> list[Line]:
    """Terms down the left and their meanings beside them, or under them where it is narrow."""
    column = max(len(term) for term, _ in entries) + 4
    lines: list[Line] = []
    for term, meaning in entries:
        head = [Piece("  " + term, "strong")]
        if width < column + 35:
            lines += [head, *wrap(meaning, width, indent=4)]
        else:
            lines += beside([head], wrap(meaning, width - column, indent=0), column)
    return lines
