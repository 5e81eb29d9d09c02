"""Ctrl-C and Ctrl-Z in plain mode, where they come as signals and not as keys."""

import asyncio
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def catching(name: str, handler: Callable[[], None]) -> Iterator[None]:
    """Meanwhile the signal calls `handler` on the loop, if this system has such a signal."""
    number = getattr(signal, name, None)
    if number is None or signal.getsignal(number) is signal.SIG_IGN:
        yield
        return
    loop = asyncio.get_running_loop()
    usual = signal.signal(number, lambda number, frame: loop.call_soon_threadsafe(handler))
    try:
        yield
    finally:
        signal.signal(number, usual)
