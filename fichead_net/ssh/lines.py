"""Plain mode, for a guest with no terminal: `ssh -T`, a screen reader or a script."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager

from fichead_net.lines.front import LineFront
from fichead_net.lines.input import MAX_LINE, next_line
from fichead_net.lines.plain import PlainVoice
from fichead_net.seat.view import Controls, Stopped, Update
from fichead_net.ssh import limits, words
from fichead_net.ssh.session import Session
from fichead_net.ssh.words import Claim
from fichead_net.text import as_keyword
from fichead_net.wire.limits import Bucket

_CLAIMS = {"host": Claim.ASK_THE_HOST, "new": Claim.SOMEONE_ELSE}


class _LineReader:
    """Nothing is read until a line is wanted, so the rest of a long script waits at its own end."""

    def __init__(self, session: Session) -> None:
        self._loop = asyncio.get_running_loop()
        self._session = session
        self._allowance = Bucket(limits.LINE_RATE, self._loop.time())
        self._arrived = asyncio.Event()
        self._held: list[str | None] = []  # the line that has been read and not yet taken
        session.on_input = self._hear

    def peek(self) -> asyncio.Future[str | None]:
        return asyncio.create_task(self._hold())

    def take(self) -> None:
        self._held.clear()

    async def _hold(self) -> str | None:
        if not self._held:
            self._held.append(await self._read())
        return self._held[0]

    async def _read(self) -> str | None:
        session = self._session
        while not self._allowance.take(self._loop.time()):
            await asyncio.sleep(1 / limits.LINE_RATE.refill)
        while "\n" not in session.typed and not session.has_typed_all:
            session.typed = session.typed[: MAX_LINE + 1]  # enough to be seen to be too long
            self._arrived.clear()
            session.resume_input()
            await self._arrived.wait()
        line, ending, session.typed = session.typed.partition("\n")
        if not (line or ending):
            return None
        return line[: MAX_LINE + 1].removeprefix("\N{BYTE ORDER MARK}").strip()

    def _hear(self) -> None:
        self._session.pause_input()
        self._arrived.set()


class LineConsole:
    """The ordinary plain mode, and the few questions that come before it."""

    _front: LineFront

    def __init__(self, session: Session) -> None:
        self._reader = _LineReader(session)
        self._voice = PlainVoice((), hosting=False, bell=False, rematches=True, write=session.write)

    async def ask_name(self, problem: str, away: Sequence[str]) -> str | None:
        return await self._ask(problem, *words.seats_kept(away), words.NAME_WANTED)

    async def ask_code(self, name: str, problem: str) -> str | Claim | None:
        others = "If you have lost it, type host to ask the host. If you are not them, type new."
        while (typed := await self._ask(problem, words.code_wanted(name), others)) == "":
            problem = ""
        return None if typed is None else _CLAIMS.get(as_keyword(typed), typed)

    async def wait_for_host(self, name: str) -> None:
        """No line is read meanwhile, since a script's next one is a move."""
        self._voice.answer([words.host_asked(name)])
        await asyncio.Event().wait()

    async def play(self, start: Awaitable[Controls]) -> Stopped:
        self._front = LineFront(self._voice, False, source=self._reader)
        return await self._front.run(start)

    def tell(self, update: Update) -> None:
        self._front.tell(update)

    def welcome(self, code: str, *, is_new: bool) -> None:
        if is_new:
            self._voice.answer([words.TRUST])
        self._voice.answer([words.your_code(code)])

    async def _ask(self, *lines: str) -> str | None:
        self._voice.answer([line for line in lines if line])
        return await next_line(self._reader)


@asynccontextmanager
async def open_lines(session: Session) -> AsyncIterator[LineConsole]:
    yield LineConsole(session)
