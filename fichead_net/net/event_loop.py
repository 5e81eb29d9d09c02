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
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from fichead_net.net import event_loop
from fichead_net.threads import post

T = TypeVar("T")


def run(main: Coroutine[object, object, T]) -> T:
    """Run a coroutine on a selector loop. Use this in place of `asyncio.run`."""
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


class LoopThread:
    """An event loop on a thread of its own. Its methods are for other threads to call."""

    def __init__(self) -> None:
        started: Future[tuple[asyncio.AbstractEventLoop, asyncio.Event]] = Future()

        async def serve() -> None:
            stop = asyncio.Event()
            started.set_result((asyncio.get_running_loop(), stop))
            await stop.wait()

        threading.Thread(target=lambda: event_loop.run(serve()), daemon=True).start()
        self._loop, self._stop = started.result()

    def call(self, action: Callable[[], None]) -> None:
        """Have the loop call this soon, if it is still running."""
        post(self._loop, action)

    async def run(self, work: Coroutine[None, None, T]) -> T:
        """Run a coroutine on the loop. It goes on to its end, even if the caller is cancelled."""
        running = asyncio.run_coroutine_threadsafe(work, self._loop)
        return await asyncio.shield(asyncio.wrap_future(running))

    def stop(self) -> None:
        self.call(self._stop.set)
