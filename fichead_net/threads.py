"""Work on other threads: waiting for a call that may never return, and following long work."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


async def in_daemon_thread(work: Callable[[], T]) -> T:
    """Like `asyncio.to_thread`, except that the program can exit while `work` is still blocked.

    Cancelling the wait does not stop `work`. Its result is then dropped.

    >>> asyncio.run(in_daemon_thread(lambda: 20 + 2))
    22
    """
    outcome: Future[T] = Future()
    outcome.set_running_or_notify_cancel()  # a running future cannot be cancelled under the thread

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(outcome)


class Cancelled(Exception):
    """No one is waiting for this work any more."""


class Progress:
    """How far long work has got. The work calls `reach` between its steps.

    >>> progress = Progress()
    >>> progress.reach(1, of=4)
    >>> progress.share
    0.25
    >>> progress.cancel()
    >>> progress.reach(2, of=4)
    Traceback (most recent call last):
    fichead_net.threads.Cancelled
    """

    def __init__(self) -> None:
        self.share = 0.0  # from 0 to 1
        self._cancelled = threading.Event()

    def reach(self, done: float, of: float) -> None:
        """Raises Cancelled."""
        if self._cancelled.is_set():
            raise Cancelled
        self.share = done / of

    def cancel(self) -> None:
        self._cancelled.set()
