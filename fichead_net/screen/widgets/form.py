"""A page that is one menu."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from fichead_net.screen.toolkit.keys import Key, Press
from fichead_net.screen.toolkit.page import BACK, Back
from fichead_net.screen.toolkit.paint import (
    COLUMN,
    RULED_FROM,
    Line,
    exactly,
    inset,
    rule,
    title,
    wrap,
)
from fichead_net.screen.widgets.key_line import Hint, enter, escape, key_line
from fichead_net.screen.widgets.menu import Cursor, Menu, Row
from fichead_net.ui.actions import Refusal

T = TypeVar("T")

_ABOUT = 4  # lines under the rows: a gap, and a word on the chosen one
_ROUND_THE_ROWS = 6  # lines at the least: the title, two gaps, that word, a rule and the keys


class Form(Generic[T]):
    """Enter gives the outcome of the row under the cursor, or failing that, of `submit`.

    Either may raise Refusal, which is shown as the form's problem until the next key.
    `intro` paints what goes above the menu, in no more than a width and a height.
    """

    def __init__(
        self,
        heading: str,
        rows: Callable[[], Sequence[Row[T]]],
        *,
        submit: Callable[[], T] | None = None,
        intro: Callable[[int, int], list[Line]] | None = None,
        problem: str = "",
        way_out: str = "back",
        ticking: bool = False,
        cursor: Cursor | None = None,
    ) -> None:
        self._heading = heading
        self._rows = rows
        self._menu = Menu(rows, cursor)
        self._submit = submit
        self._intro = intro
        self._way_out = way_out
        self.problem = problem
        self.ticking = ticking

    def press(self, press: Press) -> T | Back | None:
        self.problem = ""
        if press in (Key.ESCAPE, Key.INTERRUPT):
            return BACK
        try:
            if press is Key.ENTER and self._submit and not self._menu.row.can_be_chosen:
                return self._submit()
            return self._menu.press(press)
        except Refusal as refusal:
            self.problem = str(refusal)
            return None

    def paint(self, width: int, height: int) -> list[Line]:
        row = self._menu.row
        hints = [Hint("↑↓", "move")]
        if row.change:
            hints.append(Hint("←→", "change"))
        hints += [enter("choose"), escape(self._way_out)]

        column = min(width, COLUMN)
        rows = len(self._rows())
        rules = [rule(width)] if height >= RULED_FROM else []
        intro = self._intro(column, height - rows - _ROUND_THE_ROWS) if self._intro else []
        top = [title(self._heading, [], width), *([] if intro else rules)]
        bottom = [*rules, key_line(hints, width)]
        room = height - len(top) - len(bottom)

        # Where it starts depends on the rows alone, so that nothing shifts as the cursor moves.
        spare = room - len(intro) - rows - _ABOUT
        drop = spare // 3 if width > COLUMN else 0
        above = [*exactly([], drop), *intro]
        if intro or spare > 0:
            above.append([])
        body = [*above, *self._paint_menu(column, room - len(above))]
        return [*top, *inset(exactly(body, room), column, width), *bottom]

    def _paint_menu(self, width: int, height: int) -> list[Line]:
        """The rows, and under them a word on the one that is chosen."""
        style = "bad" if self.problem else "faint"
        about = wrap(self.problem or self._menu.row.about, width, style, indent=3)
        about = about[: max(1, height - 2)]
        return [*self._menu.paint(width, height - len(about) - 1), [], *about]
