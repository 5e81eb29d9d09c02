"""A page of text to scroll through."""

import sys
from collections.abc import Callable, Sequence

from fichead_net.screen.toolkit.keys import SPACE, Char, Key, Press
from fichead_net.screen.toolkit.paint import (
    COLUMN,
    RULED_FROM,
    Line,
    exactly,
    inset,
    rule,
    text,
    title,
)
from fichead_net.screen.widgets.bars import Hint, escape, key_line
from fichead_net.ui.forms import BACK, Back

_END = sys.maxsize  # a top line that is past any text, so that the end stays in sight
_PAGE = 5  # lines at most, since a notch of the wheel is the same press


class Reader:
    """Text to scroll. `lines` lays it out for a width, and the first `pinned` do not scroll."""

    ticking = False

    def __init__(
        self,
        heading: str,
        lines: Callable[[int], list[Line]],
        *,
        from_the_end: bool = False,
        pinned: int = 0,
    ) -> None:
        self._heading = heading
        self._lines = lines
        self._pinned = pinned
        self._top = _END if from_the_end else 0
        # As it was last painted.
        self._last_top = _END
        self._room = _PAGE

    def press(self, press: Press) -> Back | None:
        if press in (Key.ESCAPE, Key.INTERRUPT, Key.ENTER):
            return BACK
        if isinstance(press, Char) and press.key in ("q", "?"):
            return BACK
        page = min(_PAGE, self._room)
        scrolls: dict[Press, int] = {Key.UP: -1, Key.DOWN: 1, SPACE: self._room}
        scrolls |= {Key.PAGE_UP: -page, Key.PAGE_DOWN: page, Key.HOME: -_END, Key.END: _END}
        if press in scrolls:
            self._top = max(0, min(self._top, self._last_top) + scrolls[press])
        return None

    def paint(
        self, width: int, height: int, tabs: Line | None = None, hints: Sequence[Hint] = ()
    ) -> list[Line]:
        """Paint the page.

        `tabs` take the place of the upper rule. `hints` are for keys that its owner takes.
        """
        column = min(width, COLUMN)
        lines = self._lines(column)
        rules = [rule(width)] if height >= RULED_FROM else []
        upper = [tabs] if tabs else rules
        self._room = max(1, height - 2 - len(upper + rules))
        self._last_top = max(0, len(lines) - self._room)
        top = min(self._top, self._last_top)
        more = []
        if top < self._last_top:
            more = text("↓ more", "strong")
        elif top:
            more = text("↑ more", "faint")
        scroll = [Hint("↑↓", "scroll")] if self._last_top else []
        shown = lines[: self._pinned] + lines[top + self._pinned :]
        return [
            title(self._heading, more, width),
            *upper,
            *inset(exactly(shown, self._room), column, width),
            *rules,
            key_line([*scroll, *hints, escape("back")], width),
        ]
