"""Painted lines, put straight into prompt_toolkit's grid of cells.

Its own Window lays every character out afresh on each redraw, which at 200 by 50 is too slow for a
key to feel instant. Here a line that has not changed keeps the cells that it had.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout import FormattedTextControl, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseEvent

from fichead_net.screen.toolkit.keys import Press
from fichead_net.screen.toolkit.output import Pinned
from fichead_net.screen.toolkit.paint import CARET, Glyph, Line, clip, glyphs
from fichead_net.screen.toolkit.theme import Palette, in_ascii, look

_EMPTY = Char(" ", "")
_SECOND_HALF = Char("", "")  # of a wide character


class Ink(NamedTuple):
    """What this terminal can show."""

    palette: Palette
    symbols: bool


class _Row(NamedTuple):
    """One line, and the cells that it became."""

    made_from: tuple[Line, Ink, int]
    cells: defaultdict[int, Char]
    clicks: dict[int, Press]
    caret: int | None


class Canvas(Window):
    """Fills the terminal. `paint` is given its width and height."""

    def __init__(
        self,
        paint: Callable[[int, int], list[Line]],
        ink: Callable[[], Ink],
        on_mouse: Callable[[Press | None, MouseEvent], None],
    ) -> None:
        super().__init__(FormattedTextControl(focusable=True))
        self._paint = paint
        self._ink = ink
        self._on_mouse = on_mouse
        self._rows: dict[int, _Row] = {}

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        width = write_position.width
        height = write_position.height
        ink = self._ink()
        before = self._rows
        self._rows = {}
        for y, line in enumerate(self._paint(width, height)[:height]):
            row = before.get(y)
            if row is None or row.made_from != (line, ink, width):
                row = _row(line, ink, width)
            self._rows[y] = row
            screen.data_buffer[y] = row.cells
            if row.caret is not None:
                screen.set_cursor_position(self, Point(x=row.caret, y=y))
                screen.show_cursor = True
        screen.height = height
        screen.visible_windows_to_write_positions[self] = write_position
        mouse_handlers.mouse_handlers.default_factory = lambda: defaultdict(lambda: self._mouse)

    def _mouse(self, event: MouseEvent) -> None:
        row = self._rows.get(event.position.y)
        self._on_mouse(row.clicks.get(event.position.x) if row else None, event)


def _row(line: Line, ink: Ink, width: int) -> _Row:
    cells: defaultdict[int, Char] = defaultdict(lambda: _EMPTY)
    clicks = {}
    caret = None
    x = 0
    for words, style, click in clip(line, width):
        if style == CARET:
            caret = x
        shown = words if ink.symbols else in_ascii(words, style)
        start = x
        for char in _chars(shown, look(style, ink.palette), x):
            cells[x] = char
            x += 1
        if click:
            clicks.update(dict.fromkeys(range(start, x), click))
    return _Row((line, ink, width), cells, clicks, caret)


def _chars(words: str, looks: str, start: int) -> Sequence[Char]:
    """A character for each cell of some text."""
    chars: list[Char] = []
    for glyph in glyphs(words):
        chars.append(_char(glyph, looks, start + len(chars)))
        chars += [_SECOND_HALF] * (glyph.width - 1)
    return chars


def _char(glyph: Glyph, looks: str, x: int) -> Char:
    char = Char(glyph.text, looks)
    if len(glyph.text) > 1:
        char.char = Pinned(glyph.text)
        char.char.columns = range(x, x + glyph.width)
    char.width = glyph.width  # prompt_toolkit would add up the width of each code point
    return char
