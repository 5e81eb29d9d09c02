"""Input, a line at a time. A menu, a game and a review can hand it to one another."""

import asyncio
import codecs
import getpass
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from enum import Enum, auto
from functools import cache
from typing import Protocol, TextIO

MAX_LINE = 4096  # bytes
CHUNK = 65536
TIME_TO_FIND_A_SCRIPT = 0.05  # seconds


class Lines:
    """Cuts text into lines. One that is too long is given at once, and the rest of it dropped."""

    def __init__(self) -> None:
        self._held = ""
        self._is_dropping = False

    def add(self, text: str) -> None:
        if self._is_dropping:
            _, ending, text = text.partition("\n")
            self._is_dropping = not ending
        self._held += text

    def take(self, *, at_the_end: bool = False) -> str | None:
        """The next line, if there is one yet."""
        line, ending, rest = self._held.partition("\n")
        if len(line) > MAX_LINE:
            self._held = rest
            self._is_dropping = not ending
            return line[: MAX_LINE + 1]  # not stripped, so the caller sees that it is too long
        if not (ending or (line and at_the_end)):
            return None
        self._held = rest
        return line.removeprefix("\N{BYTE ORDER MARK}").strip()


class _Stream:
    """Standard input, read unbuffered, as a buffer's lock would hang the exit."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._lines = Lines()
        encoding = stream.encoding if is_terminal(stream) else "utf-8"
        self._decoder = codecs.getincrementaldecoder(encoding)("replace")

    def read_line(self) -> str | None:
        while (line := self._lines.take()) is None:
            data = b""
            with suppress(OSError, ValueError, AttributeError):  # it is closed, or there is none
                data = getattr(self._stream.buffer, "raw", self._stream.buffer).read(CHUNK)
            self._lines.add(self._decoder.decode(data or b"", final=not data))
            if not data:
                return self._lines.take(at_the_end=True)
        return line


_stream_for = cache(_Stream)


def read_line() -> str | None:
    """Read a line of standard input, or None at the end."""
    return _stream_for(sys.stdin).read_line()


def is_terminal(stream: object) -> bool:
    """Whether a stream is a terminal. It is None if the program was started with it closed."""
    isatty = getattr(stream, "isatty", None)
    return bool(isatty and isatty())


class LineSource(Protocol):
    """Lines of input. Each is kept until it is taken, so that giving up a wait loses none."""

    def peek(self) -> asyncio.Future[str | None]:
        """The next line, or None at the end of input."""

    def take(self) -> None:
        """Be done with the line that `peek` gave."""


class _StandardInput:
    """Standard input as a LineSource. A read cannot be cancelled, so it has a daemon thread."""

    def __init__(self) -> None:
        self._line: Future[str | None] | None = None

    def peek(self) -> asyncio.Future[str | None]:
        if self._line is None:
            line: Future[str | None] = Future()
            line.set_running_or_notify_cancel()
            threading.Thread(target=lambda: line.set_result(read_line()), daemon=True).start()
            self._line = line
        return asyncio.wrap_future(self._line)

    def take(self) -> None:
        self._line = None


@cache
def _source_for(stream: object) -> LineSource:
    return _StandardInput()


def standard_input() -> LineSource:
    """The one LineSource for standard input, so that a line read ahead is there for the next."""
    return _source_for(sys.stdin)


async def next_line(source: LineSource) -> str | None:
    """Take one line. None at the end of input."""
    line = await source.peek()
    source.take()
    return line


class Supply(Enum):
    """What the input holds, when it does not hold a line."""

    UNOPENED = auto()
    AWAITED = auto()
    ENDED = auto()


class LineInput:
    """A source, one line ahead. The next is not read until this one is taken."""

    def __init__(self, source: LineSource, arrived: Callable[[], None]) -> None:
        self.next: str | Supply = Supply.UNOPENED
        self._arrived = arrived
        self._source = source
        self._reading: asyncio.Future[str | None] | None = None

    def open(self) -> None:
        if self.next is Supply.UNOPENED:
            self.next = Supply.AWAITED
            self._reading = self._source.peek()
            self._reading.add_done_callback(self._hold)

    def close(self) -> None:
        """Stop reading. A line that has not been taken is left for the next reader."""
        if self._reading:
            self._reading.cancel()
        self._reading = None
        self.next = Supply.UNOPENED

    async def is_script(self) -> bool:
        """Whether there are lines that were waiting before the program began."""
        if self._reading and self.next is Supply.AWAITED:
            await asyncio.wait([self._reading], timeout=TIME_TO_FIND_A_SCRIPT)
        return isinstance(self.next, str)

    def take(self) -> None:
        self._source.take()
        self.next = Supply.UNOPENED
        self.open()

    def _hold(self, reading: asyncio.Future[str | None]) -> None:
        if reading is self._reading and not reading.cancelled():
            line = reading.result()
            self.next = Supply.ENDED if line is None else line
            self._arrived()


def is_git_bash() -> bool:
    """Whether this is Git Bash, where a Windows program sees pipes though a person is typing."""
    return "MSYSTEM" in os.environ


def is_a_person_typing() -> bool:
    return is_terminal(sys.stdin) or is_git_bash()


def ask_secret(prompt: str) -> str:
    """Ask for a line without showing it. Empty if the player gives up."""

    # The prompt holds up any event loop, so Ctrl-C must interrupt it directly.
    ours = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        if is_git_bash() and not is_terminal(sys.stdin):
            # getpass would wait for ever, at a console that no one can see.
            print(f"This window cannot hide what you type. {prompt}", file=sys.stderr, flush=True)
            return read_line() or ""
        return getpass.getpass(prompt, sys.stderr)
    except (KeyboardInterrupt, EOFError):
        return ""
    finally:
        signal.signal(signal.SIGINT, ours)
