"""A page that is one menu."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from fichead_net.ui.intents import Refusal
from fichead_net.ui.screen.keys import Key, Press
from fichead_net.ui.screen.page import BACK, Back
from fichead_net.ui.screen.paint import Line, exactly, rule, title, wrap
from fichead_net.ui.screen.widgets.key_line import Hint, enter, escape, key_line
from fichead_net.ui.screen.widgets.menu import Cursor, Menu, Row

T = TypeVar("T")


class Form(Generic[T]):
    """Enter gives the outcome of the row under the cursor, or failing that, of `submit`.

    Either may raise Refusal, which is shown as the form's problem until the next key.
    """

    def __init__(
        self,
        heading: str,
        rows: Callable[[], Sequence[Row[T]]],
        *,
        submit: Callable[[], T] | None = None,
        intro: Callable[[int], list[Line]] | None = None,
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
        top = [title(self._heading, [], width), rule(width)]
        intro = self._intro(width) if self._intro else []
        if intro and height >= len(self._rows()) + len(intro) + 6:
            top = [top[0], *intro, []]
        elif height > len(self._rows()) + 8:
            top.append([])

        hints = [Hint("↑↓", "move")]
        if row.change:
            hints.append(Hint("←→", "change"))
        hints += [enter("choose"), escape(self._way_out)]
        bottom = [rule(width), key_line(hints, width)]

        room = height - len(top) - len(bottom)
        style = "bad" if self.problem else "faint"
        about = wrap(self.problem or row.about, width, style, indent=3)[: max(1, room - 2)]
        menu = self._menu.paint(width, room - len(about) - 1)
        return top + exactly([*menu, [], *about], room) + bottom
