"""What the player's terminal can do, and the odd ways of some."""

import os
import signal
import sys
from contextlib import suppress
from enum import Enum, auto

# What TERM says where the cursor cannot be moved: in an editor's shell, or on a serial line.
_CANNOT_DRAW = ("dumb", "unknown", "emacs", "glasstty")


class Mode(Enum):
    """How a game is shown."""

    SCREEN = auto()
    PLAIN = auto()
    JSON = auto()


def usable_mode() -> Mode:
    """The full screen, wherever it can be drawn."""
    if not (_is_terminal(sys.stdin) and _is_terminal(sys.stdout)):
        return Mode.PLAIN
    kind = os.environ.get("TERM", "").strip().lower()
    if kind.startswith(_CANNOT_DRAW):
        return Mode.PLAIN
    if not kind and sys.platform != "win32":  # Windows' own consoles never set it
        return Mode.PLAIN
    from fichead_net.screen.toolkit.terminal import has_console

    return Mode.SCREEN if has_console() else Mode.PLAIN


def is_git_bash() -> bool:
    """Its window is no console: a Windows program sees pipes there, though a person is typing."""
    return "MSYSTEM" in os.environ


def is_a_person_typing() -> bool:
    return _is_terminal(sys.stdin) or is_git_bash()


def forget_early_keys() -> None:
    """What was pressed while the program started was not an answer to anything on its screen."""
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        with suppress(termios.error, OSError):
            termios.tcflush(sys.stdin, termios.TCIFLUSH)


def ask_secret(prompt: str) -> str:
    """Empty if the player gives up."""
    import getpass

    from fichead_net.lines.input import read_line

    # The prompt holds up any event loop, so Ctrl-C must interrupt it directly.
    ours = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        if is_git_bash() and not _is_terminal(sys.stdin):
            # getpass would wait for ever, at a console that no one can see.
            print(f"This window cannot hide what you type. {prompt}", file=sys.stderr, flush=True)
            return read_line() or ""
        return getpass.getpass(prompt, sys.stderr)
    except (KeyboardInterrupt, EOFError):
        return ""
    finally:
        signal.signal(signal.SIGINT, ours)


def _is_terminal(stream: object) -> bool:
    from fichead_net.lines.input import is_terminal

    return is_terminal(stream)
