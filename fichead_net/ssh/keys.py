"""A guest's keys, as prompt_toolkit's Input, at a pace that leaves time for the other guests."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from fichead_net.hosting.guest_seat import explain_to_guest
from fichead_net.screen.toolkit.sequences import Sequences
from fichead_net.seat.view import Exit, Stopped
from fichead_net.ssh import limits
from fichead_net.ssh.session import SshSession
from fichead_net.wire.limits import Bucket

FLOODED = Stopped(Exit.LOST, "Your terminal sent far more than anyone could type, and was cut off.")


class SessionKeys(Input):
    """A guest's keys. Unlike prompt_toolkit's pipe input, it has no descriptor and cannot block."""

    def __init__(self, session: SshSession, end: Callable[[Stopped], None]) -> None:
        self._loop = asyncio.get_running_loop()
        self._session = session
        self._end = end
        self._size = session.size
        self._keys: list[KeyPress] = []
        self._parser = Sequences(self._keys.append, session.window)
        self._batches = Bucket(limits.BATCH_RATE, self._loop.time())
        self._next_batch: asyncio.Handle | None = None
        self._ready: Callable[[], None] | None = None

    def _arrived(self) -> None:
        if len(self._session.typed) > limits.MAX_TYPED_AHEAD:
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
        self._parser.feed(typed[: limits.BATCH_SIZE])
        try:
            self._ready()
        except Exception as error:  # it is logged once, and cannot be repeated to fill the log
            self._ready = None
            self._end(explain_to_guest(error))
        if self._session.typed:
            self._arrived()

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
        """Always False: the visit learns of the session's end from `SshSession.closed`."""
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
