"""Long work that says how far it has got, and can be cancelled from another thread."""

import threading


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
    fichead_net.progress.Cancelled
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
