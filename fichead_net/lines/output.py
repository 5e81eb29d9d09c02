"""Standard output, which in a pipeline may be closed or full, and the exit code."""

import codecs
import errno
import io
import locale
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn, TextIO

from fichead_net.lines.input import is_git_bash, is_terminal
from fichead_net.seat.view import Exit, Stopped


class OutputError(Exception):
    """What was printed did not arrive. The message is empty for a closed pipe, as after `head`."""


def can_draw(term: str) -> bool:
    """Whether TERM is other than an editor's shell or a serial line, whose cursor cannot move."""
    return not term.lower().startswith(("dumb", "unknown", "emacs", "glasstty"))


def prepare() -> None:
    """Make every character printable. Raises OutputError."""
    if sys.stdout is None:
        raise OutputError("Cannot write the output: it is closed.")
    # Git Bash shows UTF-8, but Python would write the ANSI code page to what it takes for a pipe.
    encoding = "utf-8" if is_git_bash() else _encoding_of_the_terminal()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace")
    if encoding and isinstance(sys.stdin, io.TextIOWrapper) and is_terminal(sys.stdin):
        sys.stdin.reconfigure(encoding=encoding)


def _encoding_of_the_terminal() -> str | None:
    """What the locale says, which Python ignores in UTF-8 mode. None to leave things be."""
    if sys.platform == "win32" or "PYTHONIOENCODING" in os.environ or not is_terminal(sys.stdout):
        return None
    encoding = codecs.lookup(locale.getencoding()).name
    return None if encoding == "ascii" else encoding  # ASCII means that no locale was set


@contextmanager
def writing() -> Iterator[None]:
    """Turn an OSError into an OutputError. Put it around printing alone."""
    try:
        yield
    except OSError as error:
        _abandon(sys.stdout)
        # As after `| head`, where a complaint would be noise. EINVAL is Windows' word for it.
        if error.errno in (errno.EPIPE, errno.EINVAL):
            raise OutputError("") from None
        raise OutputError(f"Cannot write the output: {error.strerror}.") from None


def say(*lines: str) -> None:
    """Raises OutputError."""
    with writing():
        for line in lines:
            print(line)
        sys.stdout.flush()


def warn(line: str) -> None:
    if sys.stderr is None:  # print would fall back on standard output
        return
    try:
        print(line, file=sys.stderr, flush=True)
    except OSError:
        _abandon(sys.stderr)


def finish(stopped: Stopped, *, for_programs: bool = False) -> NoReturn:
    """Give the reason, if there is one, and exit."""
    parting = [stopped.reason] if stopped.reason else []
    if parting and (for_programs or stopped.exit is not Exit.DONE):
        warn(parting.pop())
    try:
        if sys.stdout is not None:
            say(*parting)  # which also sends whatever is still in the buffer
    except OutputError as error:
        if stopped.exit is Exit.DONE and not _window_has_closed(error):
            finish(Stopped(Exit.LOST, str(error)))
    sys.exit(stopped.exit)


def _window_has_closed(error: OutputError) -> bool:
    """Whether the terminal's window was closed, which is a way to leave and no failure."""
    cause = error.__context__
    return isinstance(cause, OSError) and cause.errno == errno.EIO


def _abandon(stream: TextIO) -> None:
    """Point a broken stream at nothing, or Python's last flush would complain and exit with 120."""
    with suppress(OSError, ValueError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), stream.fileno())
