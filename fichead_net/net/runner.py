"""Runs one machine's steps, and their effects, strictly in order. Slow steps go to a thread."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from enum import Enum, auto
from typing import Generic, Protocol, TypeVar
from weakref import WeakKeyDictionary

E = TypeVar("E")
E_co = TypeVar("E_co", covariant=True)

Step = Callable[[float], Iterable[E]]
"""Given the time, it changes the machine and gives the effects."""

# One thread for each loop's slow steps. With more, its seats would fight over the interpreter's
# lock, and each would do the sums that it could have had from the first (fairness/locks.py).
_workers = WeakKeyDictionary[asyncio.AbstractEventLoop, ThreadPoolExecutor]()


class Machine(Protocol[E_co]):
    """What the runner needs of a Table or a Seat. It is never asked while a step is running."""

    @property
    def slow(self) -> bool:
        """Whether the next step should go to a thread."""

    @property
    def deadline(self) -> float | None:
        """When `tick` must next be called."""

    def tick(self, now: float) -> Iterable[E_co]: ...


class _State(Enum):
    IDLE = auto()
    BUSY = auto()
    ENDED = auto()  # by a failure, or because it was told to


class EffectRunner(Generic[E]):
    """Runs a machine's steps and effects in order.

    No step starts until every effect of the last is done, and none follows a failed effect.

    That is what makes "saved before it is sent" true: a Send that comes after a failed write is
    never performed.
    """

    def __init__(
        self,
        machine: Machine[E],
        perform: Callable[[E], None],
        fail: Callable[[Exception], None],
        rest: Callable[[], None] | None = None,
    ) -> None:
        """`rest` is called whenever all is done, and the machine may be looked at."""
        self._loop = asyncio.get_running_loop()
        self._worker = _workers.setdefault(self._loop, ThreadPoolExecutor(max_workers=1))
        self._machine = machine
        self._perform = perform
        self._fail = fail
        self._rest = rest
        self._steps: deque[Step[E]] = deque()
        self._state = _State.IDLE
        self._idle = asyncio.Event()  # cleared only while a step runs in the worker thread
        self._idle.set()
        self._timer: asyncio.TimerHandle | None = None

    def run(self, step: Step[E]) -> None:
        """Run a step: at once if nothing else is running, and otherwise in its turn."""
        if self._state is _State.ENDED:
            return
        self._steps.append(step)
        if self._state is _State.IDLE:
            self._state = _State.BUSY
            self._pump()

    async def idle(self) -> None:
        await self._idle.wait()

    def end(self) -> None:
        """Run no more steps."""
        self._state = _State.ENDED
        self._steps.clear()
        self._idle.set()
        if self._timer:
            self._timer.cancel()

    def _pump(self, from_thread: "asyncio.Future[Iterable[E]] | None" = None) -> None:
        try:
            if from_thread:
                self._perform_all(from_thread.result())
            while self._steps:
                step = self._steps.popleft()
                if self._machine.slow:
                    self._idle.clear()
                    working = self._loop.run_in_executor(self._worker, step, self._loop.time())
                    working.add_done_callback(self._pump)
                    return
                self._perform_all(step(self._loop.time()))
        except Exception as error:
            self.end()
            self._fail(error)
        if self._state is _State.BUSY:
            self._state = _State.IDLE
            if from_thread:
                self._idle.set()
            self._set_timer()
            if self._rest:
                self._rest()

    def _perform_all(self, effects: Iterable[E]) -> None:
        for effect in effects:
            self._perform(effect)

    def _set_timer(self) -> None:
        """Set the timer for the next tick. An earlier timer is kept: an early tick is harmless."""
        deadline = self._machine.deadline
        if deadline is None or (self._timer and self._timer.when() <= deadline):
            return
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_at(deadline, self._wake)

    def _wake(self) -> None:
        self._timer = None
        self.run(self._machine.tick)


class Backlog:
    """How much one connection has had queued for a runner, and not yet taken up.

    Each count only grows, and has one writer, so a step's thread needs no lock.
    """

    def __init__(self, most_messages: int, most_bytes: int) -> None:
        self._most_messages = most_messages
        self._most_bytes = most_bytes
        self._messages_added = 0
        self._bytes_added = 0
        self._messages_taken = 0
        self._bytes_taken = 0

    def add(self, size: int) -> bool:
        """Count a message in. False, and nothing is added, if the backlog is full."""
        if self._messages_added - self._messages_taken >= self._most_messages:
            return False
        if self._bytes_added - self._bytes_taken + size > self._most_bytes:
            return False
        self._messages_added += 1
        self._bytes_added += size
        return True

    def take(self, size: int) -> None:
        self._messages_taken += 1
        self._bytes_taken += size
