"""What the player's terminal can do, and the odd ways of some."""

import os
import sys
from contextlib import suppress
from enum import Enum, auto

from fichead_net.lines.input import is_terminal

# What TERM says where the cursor cannot be moved: in an editor's shell, or on a serial line.
_CANNOT_DRAW = ("dumb", "unknown", "emacs", "glasstty")


class Mode(Enum):
    """How a game is shown."""

    SCREEN = auto()
    PLAIN = auto()
    JSON = auto()


def usable_mode() -> Mode:
    """The full screen wherever it can be drawn, and otherwise plain mode."""
    if not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        return Mode.PLAIN
    kind = os.environ.get("TERM", "").strip().lower()
    if kind.startswith(_CANNOT_DRAW):
        return Mode.PLAIN
    if not kind and sys.platform != "win32":  # Windows' own consoles never set it
        return Mode.PLAIN
    from fichead_net.screen.toolkit.terminal import has_console  # slow to import

    return Mode.SCREEN if has_console() else Mode.PLAIN


def forget_early_keys() -> None:
    """Discard what was typed while the program started, which answered nothing on its screen."""
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        with suppress(termios.error, OSError):
            termios.tcflush(sys.stdin, termios.TCIFLUSH)
