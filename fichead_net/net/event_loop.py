"""The event loop that a table can rely on, on every system.

Windows' default loop, the proactor, closes the listening socket when a single accept fails, as it
does when a guest's connection is reset at the wrong moment. No one could join or come back after
that. The selector loop, which other systems use already, carries on. On Windows it can
watch only 512 sockets, which the limits on strangers and spectators keep a table under.
"""

import asyncio
import signal
import socket
import threading
from collections.abc import Coroutine, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar

T = TypeVar("T")


def run(main: Coroutine[object, object, T]) -> T:
    """Use this in place of `asyncio.run`."""
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner, ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            stack.enter_context(_woken_by_signals(runner.get_loop()))
        return runner.run(main)


@contextmanager
def _woken_by_signals(loop: asyncio.AbstractEventLoop) -> Iterator[None]:
    """Have each signal write to a socket in the loop, so that its handler runs at once.

    Otherwise `select` sleeps through Ctrl-C on Windows, and anywhere if another thread takes it.
    """
    reader, writer = socket.socketpair()
    with reader, writer:
        writer.setblocking(False)
        loop.add_reader(reader, reader.recv, 4096)
        previous = signal.set_wakeup_fd(writer.fileno())
        try:
            yield
        finally:
            signal.set_wakeup_fd(previous)
            loop.remove_reader(reader)
