"""A round of practice puzzles. A thread finds the later ones while the first are being tried."""

from concurrent.futures import ThreadPoolExecutor, wait
from random import Random

from fichead_net.career import mistakes
from fichead_net.career.copies import Me
from fichead_net.career.mistakes import Mistake
from fichead_net.progress import Progress

PUZZLES = 5  # in a round, at most
GLANCE = 0.05  # seconds between looks at whether a wait has been cancelled


class Round:
    """One round's puzzles. The search for them starts at once, and runs until done or closed."""

    def __init__(self, me: Me) -> None:
        self._progress = Progress()
        puzzles = mistakes.puzzles(me, Random(), self._progress)
        thread = ThreadPoolExecutor(max_workers=1)
        self._coming = [thread.submit(next, puzzles, None) for _ in range(PUZZLES)]
        thread.shutdown(wait=False)

    @property
    def is_next_known(self) -> bool:
        """Whether `take` would return at once."""
        return not self._coming or self._coming[0].done()

    def left(self) -> int | None:
        """How many puzzles are still to be taken. None until the search is done."""
        if not all(puzzle.done() for puzzle in self._coming):
            return None
        return sum(puzzle.result() is not None for puzzle in self._coming)

    def take(self, waiting: Progress) -> Mistake | None:
        """The next puzzle. None if there are no more. Raises Cancelled if `waiting` is."""
        while not self.is_next_known:
            waiting.reach(self._progress.share, of=1)
            wait(self._coming[:1], GLANCE)
        puzzle = self._coming.pop(0).result() if self._coming else None
        if puzzle is None:
            self._coming = []
        return puzzle

    def close(self) -> None:
        self._progress.cancel()
