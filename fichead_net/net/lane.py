"""Runs one machine's steps and their effects strictly in order, without holding up the loop."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import Generic, Protocol, TypeVar

E = TypeVar("E")
E_contra = TypeVar("E_contra", contravariant=True)


class Shell(Protocol[E_contra]):
    @property
    def slow(self) -> bool:
        """Whether the next step should go to a thread."""

    def blocks(self, effect: E_contra) -> bool:
        """Whether this effect should."""

    def perform(self, effect: E_contra) -> None: ...

    def fail(self, error: Exception) -> None:
        """No later effect is performed, so nothing is sent that was not saved."""


class Lane(Generic[E]):
    def __init__(self, shell: Shell[E]) -> None:
        self._shell = shell
        self._steps: deque[Callable[[], Iterable[E]]] = deque()
        self._effects: deque[E] = deque()
        self._broken = False
        self._idle = asyncio.Event()
        self._idle.set()

    def run(self, step: Callable[[], Iterable[E]]) -> None:
        if self._broken:
            return
        self._steps.append(step)
        if self._idle.is_set():
            self._idle.clear()
            self._pump()

    async def idle(self) -> None:
        await self._idle.wait()

    def _pump(self, done: "asyncio.Future[Iterable[E] | None] | None" = None) -> None:
        shell, effects, steps = self._shell, self._effects, self._steps
        try:
            effects.extend((done and done.result()) or ())
            while effects or steps:
                if effects and shell.blocks(effects[0]):
                    return self._in_thread(partial(shell.perform, effects.popleft()))
                if effects:
                    shell.perform(effects.popleft())
                elif shell.slow:
                    return self._in_thread(steps.popleft())
                else:
                    effects.extend(steps.popleft()())
        except Exception as error:
            self._broken = True
            shell.fail(error)
        self._idle.set()
        return None

    def _in_thread(self, work: Callable[[], Iterable[E] | None]) -> None:
        asyncio.get_running_loop().run_in_executor(None, work).add_done_callback(self._pump)
