"""What the player's terminal can do, and the odd ways of some."""

import os
import sys
from contextlib import suppress
from enum import Enum, auto

from fichead_net.lines.input import is_terminal
from fichead_net.lines.output import can_draw


class Mode(Enum):
    """How a game is shown."""

    SCREEN = auto()
    PLAIN = auto()
    JSON = auto()


def usable_mode() -> Mode:
    """The full screen wherever it can be drawn, and otherwise plain mode."""
    if not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        return Mode.PLAIN
    kind = os.environ.get("TERM", "").strip()
    if not can_draw(kind):
        return Mode.PLAIN
    if not kind and sys.platform != "win32":  # Windows' own consoles never set it
        return Mode.PLAIN
    from fichead_net.screen.toolkit.terminal import has_console  # slow to import

    return Mode.SCREEN if has_console() else Mode.PLAIN


def forget_unread_keys() -> None:
    """Discard the keys and clicks that have not been read, which were meant for something else."""
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        with suppress(termios.error, OSError):
            termios.tcflush(sys.stdin, termios.TCIFLUSH)
