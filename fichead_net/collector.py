"""Keeping Python's garbage collector out of work that makes no garbage."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def paused() -> Iterator[None]:
    """No collection starts meanwhile. One cannot be cut short, and may take tens of ms."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def importing() -> Iterator[None]:
    """What an import makes lasts as long as the program, so no collection need ever look at it."""
    with paused():
        yield
        gc.freeze()
