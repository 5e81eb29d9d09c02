"""Progress in whole lines, and few enough of them for a screen reader."""

import time
from collections.abc import Callable

from fichead_net.progress import Progress

QUIET_AT_FIRST = 0.5  # seconds; work that is done by then needs no word
BETWEEN_LINES = 3.0


class SpokenProgress(Progress):
    """A Progress that says how far it has got. `say` is called in the work's own thread."""

    def __init__(self, meanwhile: str, way_out: str, say: Callable[[str], None]) -> None:
        super().__init__()
        self._meanwhile = meanwhile
        self._way_out = way_out
        self._say = say
        self._due = time.monotonic() + QUIET_AT_FIRST

    def reach(self, done: float, of: float) -> None:
        super().reach(done, of)
        now = time.monotonic()
        if now >= self._due:
            self._due = now + BETWEEN_LINES
            self._say(f"{self._meanwhile}: {self.share:.0%}. {self._way_out}".rstrip())
            self._way_out = ""  # once is enough
