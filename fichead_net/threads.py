"""Crossing between threads: posting to a loop, and waiting for a call that may never return."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")


def post(loop: asyncio.AbstractEventLoop, action: Callable[[], None]) -> None:
    """Have another thread's loop call this soon. If that loop has closed, nothing happens."""
    with suppress(RuntimeError):
        loop.call_soon_threadsafe(action)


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
