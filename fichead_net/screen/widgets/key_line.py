"""The bottom line of a page, which says what the keys do. Each entry can be clicked."""

from collections.abc import Sequence
from typing import NamedTuple

from fichead_net.screen.toolkit.keys import Char, Key, Press
from fichead_net.screen.toolkit.paint import Line, Piece, cells
from fichead_net.ui import commands
from fichead_net.ui.actions import Action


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
    """From the table of commands, which must give this action a key."""
    command = next(one for one in commands.COMMANDS if one.key and one.means == action)
    return Hint(command.key, command.name, Char(command.key))


def key_line(hints: Sequence[Hint], width: int) -> Line:
    """Those that do not fit are dropped from the front: the last is always the way out."""
    line: Line = []
    for key, does, click in reversed(hints):
        entry = [Piece("  "), Piece(key, "strong", click), Piece(f" {does}", "faint", click)]
        if line and cells(entry + line) > width:
            break
        line = entry + line
    return line
