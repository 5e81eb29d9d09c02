"""A guest's keys, as prompt_toolkit's Input, at a pace that leaves time for the other guests."""

import asyncio
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import Input, vt100_parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.key_binding.bindings.mouse import typical_mouse_events
from prompt_toolkit.keys import Keys

from fichead_net.hosting.guest_seat import explain_to_guest
from fichead_net.seat.view import Exit, Stopped
from fichead_net.ssh import limits
from fichead_net.ssh.session import Session
from fichead_net.wire.limits import Bucket

FLOODED = Stopped(Exit.LOST, "Your terminal sent far more than anyone could type, and was cut off.")
PASTE_BEGINS = "\x1b[200~"
LONGEST_SEQUENCE = 64  # characters; no key or click needs half as many
MOST_PREFIXES = 2000


class SessionKeys(Input):
    """A guest's keys. Unlike prompt_toolkit's pipe input, it has no descriptor and cannot block."""

    def __init__(self, session: Session, end: Callable[[Stopped], None]) -> None:
        self._loop = asyncio.get_running_loop()
        self._session = session
        self._end = end
        self._size = session.size
        self._keys: list[KeyPress] = []
        self._parser = vt100_parser.Vt100Parser(self._parsed)
        self._unfinished = ""  # about as much as the parser holds, and has yet to make a key of
        self._batches = Bucket(limits.BATCH_RATE, self._loop.time())
        self._next_batch: asyncio.Handle | None = None
        self._ready: Callable[[], None] | None = None

    def _arrived(self) -> None:
        if len(self._session.typed) + len(self._unfinished) > limits.MAX_TYPED_AHEAD:
            self._session.pause_input()
            self._end(FLOODED)
        elif self._next_batch is None:
            self._next_batch = self._loop.call_soon(self._pass_on)

    def _pass_on(self) -> None:
        self._next_batch = None
        if self._ready is None:
            return
        if not self._batches.take(self._loop.time()):
            self._next_batch = self._loop.call_later(1 / limits.BATCH_RATE.refill, self._pass_on)
            return
        if self._size != self._session.size:
            self._size = self._session.size
            self._keys.append(KeyPress(Keys.ControlL))  # clear the window, and draw it all again
        typed = self._session.typed
        self._session.typed = typed[limits.BATCH_SIZE :]
        self._parse(typed[: limits.BATCH_SIZE])
        try:
            self._ready()
        except Exception as error:  # it is logged once, and cannot be repeated to fill the log
            self._ready = None
            self._end(explain_to_guest(error))
        if self._session.typed:
            self._arrived()

    def _parse(self, batch: str) -> None:
        keys_before = len(self._keys)
        self._parser.feed(batch)
        made_a_key = len(self._keys) > keys_before
        self._unfinished = batch if made_a_key else self._unfinished + batch
        if len(self._unfinished) > LONGEST_SEQUENCE and PASTE_BEGINS not in self._unfinished:
            self._parser.reset()
            self._unfinished = ""
        # The parser remembers, for the whole process, every prefix that it has ever been shown.
        prefixes = vt100_parser._IS_PREFIX_OF_LONGER_MATCH_CACHE
        if len(prefixes) > MOST_PREFIXES:
            prefixes.clear()

    def _parsed(self, press: KeyPress) -> None:
        is_click = press.key is Keys.Vt100MouseEvent
        if not is_click or (self._size and is_in_window(press.data, self._size)):
            self._keys.append(press)
        else:
            self._keys.append(KeyPress(Keys.Ignore, ""))  # still a key, and so not unfinished

    def read_keys(self) -> list[KeyPress]:
        keys = self._keys.copy()
        self._keys.clear()
        return keys

    def flush_keys(self) -> list[KeyPress]:
        self._parser.flush()
        return self.read_keys()

    @contextmanager
    def attach(self, input_ready_callback: Callable[[], None]) -> Iterator[None]:
        self._ready = input_ready_callback
        self._session.on_input = self._arrived
        self._arrived()  # for whatever came before there was a screen
        try:
            yield
        finally:
            self._ready = None

    @property
    def closed(self) -> bool:
        """Never, as the visit hears of a session's end for itself."""
        return False

    def typeahead_hash(self) -> str:
        """A name for where unread keys are kept, which no other guest shares."""
        return f"ssh-{id(self)}"

    def fileno(self) -> int:
        raise NotImplementedError

    # The guest's own ssh sets the modes of their terminal.

    def raw_mode(self) -> AbstractContextManager[None]:
        return nullcontext()

    def cooked_mode(self) -> AbstractContextManager[None]:
        return nullcontext()

    def detach(self) -> AbstractContextManager[None]:
        return nullcontext()


_IN_DIGITS = re.compile(r"\x1b\[<?\d{1,3};(\d{1,4});(\d{1,4})[mM]")  # xterm's SGR, and urxvt's
_IN_CHARACTERS = re.compile(r"\x1b\[M(.)(.)(.)")  # the oldest coding, in which 1 is "!"


def is_in_window(report: str, size: Size) -> bool:
    r"""
    >>> size = Size(rows=24, columns=80)
    >>> [is_in_window(f"\x1b[{end}", size) for end in ("<0;80;24m", "M#!!", "<0;81;1m", "<0;1M")]
    [True, True, False, False]
    """
    if found := _IN_DIGITS.fullmatch(report):
        column, row = map(int, found.groups())
    elif (found := _IN_CHARACTERS.fullmatch(report)) and ord(found[1]) in typical_mouse_events:
        column = ord(found[2]) - ord(" ")
        row = ord(found[3]) - ord(" ")
    else:
        return False
    return 1 <= column <= size.columns and 1 <= row <= size.rows
