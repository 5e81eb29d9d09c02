"""One SSH guest's visit: who they are, their time at the table, and the farewell."""

import asyncio
from collections.abc import Awaitable, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from typing import Protocol

from msgspec.structs import replace

from fichead_net.hosting.guest_seat import CANNOT_SAVE, GuestSeat, explain_to_guest
from fichead_net.hosting.guests import Guests, Refused
from fichead_net.net.addresses import ANY_NAME
from fichead_net.seat.view import Controls, Exit, Seated, Stopped, Update
from fichead_net.ssh.lines import open_lines
from fichead_net.ssh.screen import open_screen
from fichead_net.ssh.session import Session
from fichead_net.ssh.words import Claim, how_to_return
from fichead_net.store.disk import StoreError
from fichead_net.store.ssh import SavedGuest
from fichead_net.text import BadNameError, tidy_name

LEFT = Stopped(Exit.DONE, "")


class Console(Protocol):
    """The full screen, or plain lines. Each question gives None if the guest backs out."""

    async def ask_name(self, problem: str, away: Sequence[str]) -> str | None:
        """`away` has the names of the SSH guests whose seats are being kept."""

    async def ask_code(self, name: str, problem: str) -> str | Claim | None: ...

    async def wait_for_host(self, name: str) -> None:
        """It returns only if the guest gives up."""

    async def play(self, start: Awaitable[Controls]) -> Stopped: ...

    def tell(self, update: Update) -> None: ...

    def welcome(self, code: str, *, is_new: bool) -> None:
        """Give the guest their code, and tell a newcomer whom they are trusting."""


class Visit:
    """It lasts no longer than its session."""

    _console: Console

    def __init__(self, session: Session, guests: Guests) -> None:
        self._session = session
        self._guests = guests
        self._guest: SavedGuest | None = None
        self._seat: GuestSeat | None = None
        self._is_new = False
        self._needs_welcome = True
        self._last_word: Stopped | None = None  # the seat's own, which outranks any other
        self._ended: asyncio.Future[Stopped] = asyncio.get_running_loop().create_future()
        session.closed.add_done_callback(lambda _: self.end(LEFT))

    @property
    def has_seat(self) -> bool:
        return self._seat is not None

    def end(self, stopped: Stopped) -> None:
        """From outside, and not by the guest's choice."""
        if not self._ended.done():
            self._ended.set_result(self._last_word or stopped)

    async def run(self) -> None:
        attending = asyncio.create_task(self._attend())
        try:
            await asyncio.wait([attending, self._ended], return_when=asyncio.FIRST_COMPLETED)
        finally:
            self.end(LEFT if attending.done() else Stopped(Exit.LOST, ""))
            chose_to_go = attending.done()
            attending.cancel()
            await asyncio.wait([attending])
            await self._rise(chose_to_go=chose_to_go)
        stopped = self._ended.result() if attending.cancelled() else attending.result()
        if self._guest and self._guests.is_away(self._guest) and self._seat:
            reason = f"{stopped.reason} {how_to_return(self._guest.code)}"
            stopped = replace(stopped, reason=reason.strip())
        self._session.finish(stopped)

    def _open_console(self) -> AbstractAsyncContextManager[Console]:
        if self._session.size is None:
            return open_lines(self._session)
        return open_screen(self._session, self.end)

    async def _attend(self) -> Stopped:
        try:
            async with self._open_console() as self._console:
                self._guest = await self._identify()
                return await self._console.play(self._sit(self._guest)) if self._guest else LEFT
        except Refused as refusal:
            return Stopped(Exit.LOST, str(refusal))
        except StoreError as error:  # it names a path, which is for the host alone
            self._guests.tell_host(str(error))
            return Stopped(Exit.LOST, CANNOT_SAVE)
        except Exception as error:
            return explain_to_guest(error)

    async def _identify(self) -> SavedGuest | None:
        name = await self._name()
        if name is None:
            return None
        address = self._session.address
        problem = ""
        while known := self._guests.called(name):
            try:
                match await self._console.ask_code(known[0].name, problem):
                    case None:
                        return None
                    case Claim.SOMEONE_ELSE:
                        break
                    case Claim.ASK_THE_HOST:
                        problem = ""
                        if await self._host_agrees(known[0]):
                            return self._guests.with_new_code(known[0])
                    case str(typed):
                        if guest := self._guests.with_code(name, typed, address):
                            return guest
                        problem = "That is not the code. Try again, or ask the host."
            except Refused as refusal:
                problem = str(refusal)
        self._is_new = True
        return self._guests.newcomer(name)

    async def _name(self) -> str | None:
        """The one in the ssh line, unless that will not do, or was copied just as it stood."""
        typed: str | None = self._session.login
        if self._session.login.lower() == ANY_NAME:
            typed = await self._console.ask_name("", self._guests.away())
        while typed is not None:
            try:
                return tidy_name(typed)
            except BadNameError as error:
                typed = await self._console.ask_name(str(error), self._guests.away())
        return None

    async def _host_agrees(self, guest: SavedGuest) -> bool:
        with self._guests.asking_host(guest, self._session.address) as granted:
            waiting = asyncio.create_task(self._console.wait_for_host(guest.name))
            try:
                await asyncio.wait([waiting, granted], return_when=asyncio.FIRST_COMPLETED)
            finally:
                waiting.cancel()
                await asyncio.wait([waiting])
            return granted.done()

    async def _sit(self, guest: SavedGuest) -> Controls:
        self._seat = await self._guests.sit(guest, self, self._hear)
        self._seat.connect(self._session.address)
        return self._seat

    def _hear(self, update: Update) -> None:
        if self._ended.done() or self._guest is None:
            return
        self._console.tell(update)
        for event in update.events:
            if isinstance(event, Stopped):
                self._last_word = event
            elif isinstance(event, Seated) and self._needs_welcome:
                self._needs_welcome = False
                self._console.welcome(self._guest.code, is_new=self._is_new)
        if update.view.connected:
            with suppress(StoreError):  # they can still come back by the name in their ssh line
                self._guests.rename(self._guest, update.view.name)

    async def _rise(self, *, chose_to_go: bool) -> None:
        if self._seat is None or self._guest is None:
            return
        try:
            await (self._seat.leave() if chose_to_go else self._seat.drop())
        finally:
            self._guests.rise(self._guest)
