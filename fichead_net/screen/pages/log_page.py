"""Pages to read over the table: the log, the talk, the scores and the checks, and the rules."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial

from fichead_net.screen.pages.state import ScreenState
from fichead_net.screen.toolkit.keys import Char, Key, Press, RowClick
from fichead_net.screen.toolkit.paint import COLUMN, Line, Piece, cells, clip, definitions, wrap
from fichead_net.screen.widgets.bars import CHECKS_KEY, Hint
from fichead_net.screen.widgets.log import in_full
from fichead_net.screen.widgets.reader import Reader
from fichead_net.screen.widgets.score_sheet import score_sheet
from fichead_net.seat.view import View
from fichead_net.ui import answers, commands
from fichead_net.ui.forms import BACK, Back, cycle
from fichead_net.ui.model import checks


class Leaf(StrEnum):
    """The tabs of the log page."""

    LOG = "Log"
    TALK = "Talk"
    SCORES = "Scores"
    CHECKS = "Checks"


LOG_KEY = Char("#")
LOG_HINT = Hint(LOG_KEY.text, "log", LOG_KEY)
LEAF_KEYS: dict[Press, Leaf] = {LOG_KEY: Leaf.LOG, CHECKS_KEY: Leaf.CHECKS}


class LogPage:
    """The game so far, which it follows while it is open. The key that opened it closes it."""

    ticking = False

    def __init__(self, model: ScreenState, leaf: Leaf) -> None:
        self.leaf = leaf
        self._model = model

        def reader(leaf: Leaf) -> Reader:
            lines: Callable[[int], list[Line]] = partial(self._lines, leaf)
            names = 1 if leaf is Leaf.SCORES else 0  # the line at the head of the sheet
            return Reader("so far", lines, from_the_end=leaf is not Leaf.CHECKS, pinned=names)

        self._readers = {leaf: reader(leaf) for leaf in Leaf}

    def press(self, press: Press) -> Back | None:
        match press:
            case Key.LEFT:
                self.leaf = cycle(list(Leaf), self.leaf, -1)
            case Key.RIGHT | Key.TAB:
                self.leaf = cycle(list(Leaf), self.leaf, 1)
            case RowClick(label) if label in list(Leaf):
                self.leaf = Leaf(label)
            case _ if press in LEAF_KEYS:
                if LEAF_KEYS[press] is self.leaf:
                    return BACK
                self.leaf = LEAF_KEYS[press]
            case _:
                return self._readers[self.leaf].press(press)
        return None

    def paint(self, width: int, height: int) -> list[Line]:
        tabs = [Piece(" ─" + "─" * (max(0, width - COLUMN) // 2), "faint")]
        for leaf in Leaf:
            here = leaf is self.leaf
            label = f"[{leaf}]" if here else f" {leaf} "
            tabs += [Piece(label, "plate" if here else "", RowClick(leaf)), Piece("─", "faint")]
        tabs.append(Piece("─" * (width - 1 - cells(tabs)), "faint"))
        turn = Hint("←→", "turn", Key.RIGHT)
        return self._readers[self.leaf].paint(width, height, clip(tabs, width), [turn])

    def _lines(self, leaf: Leaf, width: int) -> list[Line]:
        model = self._model
        view = model.view
        if leaf is Leaf.TALK:
            return in_full(model.talk.entries, width) or wrap("No one has spoken yet.", width)
        if view.board is None:
            return wrap("The game has not started yet.", width)
        if leaf is Leaf.SCORES:
            return score_sheet(view.board, model.hands_shown(), view.seat, width - 1)
        if leaf is Leaf.CHECKS:
            return in_full(checks.detail(view), width)
        return in_full(model.play_so_far(), width)


def rules_page(view: View) -> Reader:
    rules = answers.rules(view)

    def lines(width: int) -> list[Line]:
        return [*definitions(rules, width), [], *definitions(commands.described(view), width)]

    return Reader("the rules", lines)
