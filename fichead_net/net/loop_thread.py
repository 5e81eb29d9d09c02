"""An event loop on a thread of its own."""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

from fichead_net.net import event_loop

T = TypeVar("T")


class LoopThread:
    """Its methods are for other threads to call."""

    def __init__(self) -> None:
        started: Future[tuple[asyncio.AbstractEventLoop, asyncio.Event]] = Future()

        async def serve() -> None:
            stop = asyncio.Event()
            started.set_result((asyncio.get_running_loop(), stop))
            await stop.wait()

        threading.Thread(target=lambda: event_loop.run(serve()), daemon=True).start()
        self._loop, self._stop = started.result()

    def call(self, action: Callable[[], None]) -> None:
        """Waits for nothing. Once the loop has stopped, it does nothing."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(action)

    async def run(self, work: Coroutine[None, None, T]) -> T:
        """The work goes on to its end, even if the caller is cancelled."""
        running = asyncio.run_coroutine_threadsafe(work, self._loop)
        return await asyncio.shield(asyncio.wrap_future(running))

    def stop(self) -> None:
        self.call(self._stop.set)
