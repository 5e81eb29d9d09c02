"""The top line of a game, and the bottom line of a page, which says what the keys do."""

from collections.abc import Sequence
from typing import NamedTuple

from fichead_net.screen.toolkit.keys import Char, Key, Press
from fichead_net.screen.toolkit.paint import Line, Piece, cells, text, title
from fichead_net.seat.view import BoardView, Practising
from fichead_net.ui import commands
from fichead_net.ui.actions import Action
from fichead_net.ui.model import checks, players


class Hint(NamedTuple):
    """A key, and what it does."""

    key: str
    does: str
    click: Press | None = None


def enter(does: str) -> Hint:
    return Hint("enter", does, Key.ENTER)


def escape(does: str) -> Hint:
    return Hint("esc", does, Key.ESCAPE)


def tab(does: str) -> Hint:
    return Hint("tab", does, Key.TAB)


def hotkey(action: Action) -> Hint:
    """The hint for an action's key, which the table of commands must give it."""
    command = next(one for one in commands.COMMANDS if one.key and one.means == action)
    return Hint(command.key, command.name, Char(command.key))


def key_line(hints: Sequence[Hint], width: int) -> Line:
    """A line of hints. Those that do not fit go from the front, as the last is the way out."""
    line: Line = []
    for key, does, click in reversed(hints):
        entry = [Piece("  "), Piece(key, "strong", click), Piece(f" {does}", "faint", click)]
        if line and cells(entry + line) > width:
            break
        line = entry + line
    return line


CHECKS_KEY = Char("=")


def header(view: BoardView, width: int) -> Line:
    if isinstance(view, Practising):
        return title(view.title, text("a practice hand", "faint"), width)
    result = players.last_result(view.board)
    number = result.number if result else view.board.hand.number
    where = "game over" if view.over else f"hand {number}"
    tick = checks.tick(view)
    right = [Piece(tick.text, tick.style, CHECKS_KEY)]
    key = [
        Piece(f"  {CHECKS_KEY.text}", "strong", CHECKS_KEY),
        Piece(" details", "faint", CHECKS_KEY),
    ]
    if len(where) + cells(right + key) + 6 <= width:
        right += key
    return title(where, right, width)
