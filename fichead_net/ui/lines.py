"""Playing a line at a time on standard input: what plain and JSON modes share."""

import asyncio
import sys
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Protocol

from fichead_net.board.news import Ended
from fichead_net.bots.search import Option
from fichead_net.rules.situation import Situation
from fichead_net.seat.view import Controls, Event, Exit, Stopped, Update, View
from fichead_net.ui.commands import Commands, Refusal
from fichead_net.ui.narration import farewell

MAX_LINE = 4096
TIME_TO_FIND_A_SCRIPT = 0.05  # seconds


def read_line() -> str | None:
    """None at the end of input. Unbuffered, since a buffer's lock would hang Python's exit."""
    line = bytearray()
    with suppress(OSError, ValueError, AttributeError):
        raw = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
        while byte := raw.read(1):
            if byte == b"\n":
                return line.decode(errors="replace").lstrip("\ufeff").strip()
            if len(line) <= MAX_LINE:
                line += byte
    return line.decode(errors="replace").strip() if line else None


async def next_line() -> str | None:
    """Read in a thread that nothing waits for at exit."""
    line: Future[str | None] = Future()
    line.set_running_or_notify_cancel()
    threading.Thread(target=lambda: line.set_result(read_line()), daemon=True).start()
    return await asyncio.wrap_future(line)


def is_terminal(stream: object) -> bool:
    return bool(stream and getattr(stream, "isatty", bool)())


class Voice(Protocol):
    """How a front end puts things."""

    rematches: bool

    def event(self, event: Event, view: View, transcript: str) -> None: ...

    def room(self, before: View, view: View) -> None: ...

    def turn(self, view: View, situation: Situation) -> None: ...

    def refused(self, reason: str) -> None: ...

    def answer(self, lines: list[str]) -> None: ...

    def advise(self, situation: Situation, options: list[Option]) -> None: ...


class LineFront:
    def __init__(self, voice: Voice, hosting: bool) -> None:
        self._voice, self._view = voice, View()
        self._loop = asyncio.get_running_loop()
        self._commands = Commands(hosting, voice.answer, voice.advise, self._leave)
        self._finished: asyncio.Future[Stopped] = self._loop.create_future()
        self._asked: object = None  # the turn that was last announced
        self._early: list[Update] | None = []  # told before there were controls
        self._line: str | None = None  # read, and not yet dealt with
        self._first_line: asyncio.Future[None] = self._loop.create_future()
        self._dealt_with = threading.Semaphore(0)
        self._reading = self._ended = self._scripted = False
        if not is_terminal(sys.stdin):  # a terminal may yet be needed for a password
            self._start_reading()

    async def run(self, start: Awaitable[Controls]) -> Stopped:
        self._commands.controls = await start
        if self._reading:
            # Input that is there from the start is a script, whose moves each wait for a turn.
            await asyncio.wait([self._first_line], timeout=TIME_TO_FIND_A_SCRIPT)
            self._scripted = self._line is not None
        early, self._early = self._early or [], None
        for tell in early:
            self.tell(tell)
        return await self._finished

    def tell(self, tell: Update) -> None:
        if self._early is not None:
            self._early.append(tell)
        else:
            self._guarded(lambda: self._tell(tell))

    def _tell(self, tell: Update) -> None:
        before, view = self._view, tell.view
        self._view = view
        for event in tell.events:
            if isinstance(event, Stopped):
                self._finished.set_result(event)
                return
            self._voice.event(event, view, self._commands.controls.transcript)
            if isinstance(event, Ended) and (self._scripted or not self._voice.rematches):
                self._leave()
                return
        if view.room != before.room:
            self._voice.room(before, view)
        if not view.connected:
            self._asked = None
        if view.situation and self._commands.wants_move(view) and view.turn_id != self._asked:
            self._asked = view.turn_id
            self._voice.turn(view, view.situation)
        if view.connected and not self._reading:
            self._start_reading()
        self._use_line()

    def _start_reading(self) -> None:
        def read() -> None:
            with suppress(RuntimeError):  # the loop has closed
                while True:
                    line = read_line()
                    self._loop.call_soon_threadsafe(self._got, line)
                    if line is None:
                        return
                    self._dealt_with.acquire()

        self._reading = True
        threading.Thread(target=read, daemon=True).start()

    def _got(self, line: str | None) -> None:
        self._line, self._ended = line, line is None
        if not self._first_line.done():
            self._first_line.set_result(None)
        self._guarded(self._use_line)

    def _use_line(self) -> None:
        line, view = self._line, self._view
        wanted = self._commands.wants_move(view)
        if line is None:
            if self._ended and (wanted or (view.over and self._voice.rematches)):
                self._leave()
            return
        command = line.startswith("/")
        if view.room is None or (self._scripted and not command and not wanted):
            return
        self._line = None
        try:
            if len(line.encode()) > MAX_LINE:
                raise Refusal(f"That line is longer than {MAX_LINE} bytes.")
            if command:
                self._commands.obey(line, view)
            elif line or wanted:
                self._commands.move(line, view)
        except Refusal as refusal:
            self._voice.refused(str(refusal))
        self._dealt_with.release()

    def _guarded(self, action: Callable[[], None]) -> None:
        try:
            if not self._finished.done():
                action()
        except OSError:  # no one is reading any more
            self._leave()

    def _leave(self) -> None:
        if not self._finished.done():
            parting = farewell(self._view, self._commands.hosting)
            self._finished.set_result(Stopped(Exit.DONE, parting))
