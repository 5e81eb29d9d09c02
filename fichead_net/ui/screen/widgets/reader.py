"""A page of text to scroll through."""

from collections.abc import Callable

from fichead_net.ui.screen.keys import SPACE, Char, Key, Press
from fichead_net.ui.screen.page import BACK, Back
from fichead_net.ui.screen.paint import Line, exactly, rule, text, title
from fichead_net.ui.screen.widgets.key_line import Hint, escape, key_line

_SCROLLS: dict[Press, int] = {Key.UP: -1, Key.DOWN: 1, Key.PAGE_UP: -5, Key.PAGE_DOWN: 5, SPACE: 10}


class Reader:
    """`lines` lays the text out for a given width."""

    ticking = False

    def __init__(self, heading: str, lines: Callable[[int], list[Line]]) -> None:
        self._heading = heading
        self._lines = lines
        self._top = 0

    def press(self, press: Press) -> Back | None:
        if press in (Key.ESCAPE, Key.INTERRUPT, Key.ENTER):
            return BACK
        if isinstance(press, Char) and press.key in ("q", "?"):
            return BACK
        self._top = max(0, self._top + _SCROLLS.get(press, 0))
        return None

    def paint(self, width: int, height: int) -> list[Line]:
        lines = self._lines(width)
        room = max(1, height - 4)
        self._top = max(0, min(self._top, len(lines) - room))
        more = text("↓ more", "strong") if self._top + room < len(lines) else []
        hints = [Hint("↑↓", "scroll")] if len(lines) > room else []
        return [
            title(self._heading, more, width),
            rule(width),
            *exactly(lines[self._top :], room),
            rule(width),
            key_line([*hints, escape("back")], width),
        ]
