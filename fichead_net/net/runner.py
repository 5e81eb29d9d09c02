"""Runs one machine's steps and their effects strictly in order. Slow steps go to a thread."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from typing import Generic, Protocol, TypeVar

E = TypeVar("E")
E_contra = TypeVar("E_contra", contravariant=True)


class Shell(Protocol[E_contra]):
    @property
    def slow(self) -> bool:
        """Whether the next step should go to a thread."""

    def perform(self, effect: E_contra) -> None: ...

    def fail(self, error: Exception) -> None:
        """No later effect is performed, so nothing is sent that was not saved."""


class EffectRunner(Generic[E]):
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

    def _pump(self, done: "asyncio.Future[Iterable[E]] | None" = None) -> None:
        shell, effects, steps = self._shell, self._effects, self._steps
        try:
            effects.extend(done.result() if done else ())
            while effects or steps:
                if effects:
                    shell.perform(effects.popleft())
                elif shell.slow:
                    working = asyncio.get_running_loop().run_in_executor(None, steps.popleft())
                    working.add_done_callback(self._pump)
                    return
                else:
                    effects.extend(steps.popleft()())
        except Exception as error:
            self._broken = True
            self._idle.set()
            shell.fail(error)
        self._idle.set()
