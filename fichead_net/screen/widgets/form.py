"""A page that is one menu."""

from typing import Generic, TypeVar

from fichead_net.screen.toolkit.keys import Key, Press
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
from fichead_net.screen.widgets import banners
from fichead_net.screen.widgets.bars import Hint, enter, escape, key_line
from fichead_net.screen.widgets.menu import Menu
from fichead_net.ui.forms import BACK, Back, Form, Refusal

T = TypeVar("T")

_ABOUT = 4  # lines under the rows: a gap, and the chosen row's help
_ROUND_THE_ROWS = 6  # least lines for the title, two gaps, a row's help, a divider and the keys


class FormPage(Generic[T]):
    """Shows a Form. Enter chooses the row under the cursor, or failing that, submits the form."""

    def __init__(self, form: Form[T | Back]) -> None:
        self._form = form
        self._menu = Menu(form.rows, form.cursor)
        self.ticking = form.ticking

    def press(self, press: Press) -> T | Back | None:
        self._form.problem = ""
        if press in (Key.ESCAPE, Key.INTERRUPT):
            return BACK
        try:
            if press is Key.ENTER and self._form.submit and not self._menu.row.can_be_chosen:
                return self._form.submit()
            return self._menu.press(press)
        except Refusal as refusal:
            self._form.problem = str(refusal)
            return None

    def paint(self, width: int, height: int) -> list[Line]:
        row = self._menu.row
        hints = [Hint("↑↓", "move")]
        if row.choices:
            hints.append(Hint("←→", "change"))
        hints += [enter("choose"), escape(self._form.way_out)]

        column = min(width, COLUMN)
        rows = len(self._form.rows())
        rules = [rule(width)] if height >= RULED_FROM else []
        intro = self._paint_intro(column, height - rows - _ROUND_THE_ROWS)
        top = [title(self._form.heading, [], width), *([] if intro else rules)]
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

    def _paint_intro(self, width: int, height: int) -> list[Line]:
        intro = self._form.intro
        if intro is None:
            return []
        large = [] if self._form.heading else banners.with_the_name(intro, width, height)
        return large or banners.plaque(intro, width, height)

    def _paint_menu(self, width: int, height: int) -> list[Line]:
        """The rows, and under them a word on the one that is chosen."""
        style = "bad" if self._form.problem else "faint"
        said = self._form.problem or self._menu.row.about or self._form.note
        about = wrap(said, width, style, indent=3)
        about = about[: max(1, height - 2)]
        return [*self._menu.paint(width, height - len(about) - 1), [], *about]
