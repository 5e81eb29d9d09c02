"""A question, put at the foot of whatever page is up."""

from collections.abc import Callable

from fichead_net.screen.toolkit.keys import CardClick, Key, Press
from fichead_net.screen.toolkit.paint import CARET, Line, exactly, rule, wrap
from fichead_net.screen.widgets.bars import Hint, enter, escape, key_line
from fichead_net.screen.widgets.menu import Menu
from fichead_net.ui.actions import Action, LocalAction
from fichead_net.ui.forms import BACK, Back, Row
from fichead_net.ui.questions import Question


class QuestionPage:
    """A question at the foot of a page. `beneath` paints that page, whose top stays in sight."""

    ticking = False

    def __init__(self, question: Question, beneath: Callable[[int, int], list[Line]]) -> None:
        self.question = question
        self._beneath = beneath
        self._rows: list[Row[Action | Back]] = [Row(question.stay, BACK)]
        self._rows += [Row(one.label, one.action, about=one.price) for one in question.answers]
        self._menu = Menu(lambda: self._rows)

    def press(self, press: Press) -> Action | Back | None:
        if press is Key.INTERRUPT and self.question.is_about_leaving:
            return LocalAction.LEAVE  # ctrl-c twice always gets out
        if press in (Key.ESCAPE, Key.INTERRUPT):
            return BACK
        return self._menu.press(press)

    def paint(self, width: int, height: int) -> list[Line]:
        asked = wrap(self.question.text, width, "doubt strong")
        # Pad the help to the longest answer's, if there is room, so that the rows stay still.
        longest = max(len(wrap(row.about, width, indent=3)) for row in self._rows)
        spare = height - len(asked) - len(self._rows) - 2
        about = self._menu.row.about
        price = wrap(about, width, "faint", indent=3) if about else []
        price = exactly(price, max(len(price), min(longest, spare)))
        hints = [Hint("↑↓", "move"), enter("choose"), escape("back")]
        if self.question.is_about_leaving:
            hints.insert(0, Hint("ctrl-c", "leave now"))
        keys = key_line(hints, width)
        room = max(1, height - len(asked) - len(price) - 2)
        foot = [rule(width), *asked, *self._menu.paint(width, room), *price, keys]

        return _top_of(self._beneath(width, height), height - len(foot)) + foot[-height:]


def _top_of(page: list[Line], height: int) -> list[Line]:
    """The top of a covered page, with nothing to click, and no cards rather than half of each."""
    cuts_the_cards = any(map(_has_cards, page[height:]))
    top: list[Line] = []
    for line in exactly(page, height):
        if cuts_the_cards and _has_cards(line):
            top.append([])
        else:
            top.append([piece._replace(click=None) for piece in line if piece.style != CARET])
    return top


def _has_cards(line: Line) -> bool:
    return any(isinstance(piece.click, CardClick) for piece in line)
