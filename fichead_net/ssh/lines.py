"""Plain mode, for a guest with no terminal: `ssh -T`, a screen reader or a script."""

import asyncio
from contextlib import AbstractAsyncContextManager, nullcontext

from fichead_net.lines.asker import LineAsker
from fichead_net.lines.input import Lines
from fichead_net.lines.plain import PlainVoice
from fichead_net.ssh import limits
from fichead_net.ssh.session import SshSession
from fichead_net.ssh.teletype import Teletype
from fichead_net.wire.limits import Bucket


class _LineReader:
    """A guest's input as a LineSource. It reads on demand, so a long script does not pile up."""

    def __init__(self, session: SshSession) -> None:
        self._loop = asyncio.get_running_loop()
        self._session = session
        self._allowance = Bucket(limits.LINE_RATE, self._loop.time())
        self._arrived = asyncio.Event()
        self._held: list[str | None] = []  # the line that has been read and not yet taken
        self._lines = Lines()
        self._teletype = Teletype(session.write)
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
        while (line := self._lines.take()) is None:
            if session.typed:
                typed, session.typed = session.typed, ""
                self._lines.add(self._teletype.edit(typed) if session.is_teletype else typed)
            elif session.has_typed_all:
                return self._lines.take(at_the_end=True)
            else:
                self._arrived.clear()
                session.resume_input()
                await self._arrived.wait()
        return line

    def _hear(self) -> None:
        self._session.pause_input()
        self._arrived.set()


def open_lines(session: SshSession) -> AbstractAsyncContextManager[LineAsker]:
    voice = PlainVoice(bell=False, rematches=True, write=session.write)
    return nullcontext(LineAsker(voice, _LineReader(session)))
