"""The visit of a guest whose seat the host's computer runs: who they are, and then the table."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from enum import Enum, auto
from functools import partial

from fichead_net.hosting.guest_seat import CANNOT_SAVE, GuestSeat, explain_to_guest
from fichead_net.hosting.guests import GuestRefused, Guests
from fichead_net.orders import SeatClaim
from fichead_net.seat.view import (
    LEFT,
    Cause,
    CodeGiven,
    Controls,
    Exit,
    Plan,
    Seated,
    Show,
    Stopped,
    Update,
)
from fichead_net.store.disk import StoreError
from fichead_net.store.guests import SavedGuest
from fichead_net.table.connection import Origin
from fichead_net.text import BadNameError, tidy_name
from fichead_net.ui.evening import finale_of
from fichead_net.ui.finale import Finale
from fichead_net.ui.forms import Asker, Back, Form, Quit, Refusal, Row, Text
from fichead_net.ui.questions import namesake_form
from fichead_net.wire.messages import Attending, Namesake

COMING_BACK = "take a seat back"
STAYING_AT_HOME = Stopped(Exit.DONE, "No game will deal you in until you ask.", Cause.WENT_HOME)


class Claim(Enum):
    """The code form's answer for someone who only shares a name with the seat's owner."""

    SOMEONE_ELSE = auto()


class GuestVisit:
    """One guest, from being asked their name until they leave or are cut off."""

    def __init__(
        self, guests: Guests, origin: Origin, token: str = "", *, is_asked_for: bool = True
    ) -> None:
        """A `token` is a browser's, by which its guest is known again with no questions.

        `is_asked_for` is false if the browser began the visit by itself, as on a reload.
        """
        self._is_asked_for = is_asked_for
        self._token = token
        self.is_asleep = False
        self._guests = guests
        self._origin = origin
        self._guest: SavedGuest | None = None
        self._seat: GuestSeat | None = None
        self._welcome: CodeGiven | None = None  # the guest's code, to be shown once seated
        self._last_word: Stopped | None = None  # the seat's reason for ending; `end` prefers it
        self._ended: asyncio.Future[Stopped] = asyncio.get_running_loop().create_future()

    @property
    def has_seat(self) -> bool:
        return self._seat is not None

    @property
    def code_to_return(self) -> str:
        """The guest's code, if they have gone and a seat is being kept for them."""
        guest = self._guest
        return guest.code if guest and self._seat and self._guests.is_away(guest) else ""

    @property
    def code(self) -> str:
        return self._guest.code if self._guest else ""

    @property
    def finale(self) -> Finale | None:
        """How the evening went. None after a failed check, or if there is no result yet."""
        if self._seat is None or (self._last_word and self._last_word.exit is Exit.FAILED):
            return None
        finale = finale_of(self._seat.seat.view, self._last_word)
        return finale if finale.has_a_result else None

    def set_asleep(self, is_asleep: bool) -> None:
        """Note that the guest's device has fallen silent, or woken. Their seat stays connected."""
        if self._seat and is_asleep != self.is_asleep:
            self._seat.send(Attending(not is_asleep))
        self.is_asleep = is_asleep
        self._guests.claims.grant_what_can_be()

    def disown(self) -> None:
        """Forget this browser's token, so that its next visit begins by asking for a name."""
        with suppress(StoreError):
            if guest := self._guests.with_token(self._token):
                self._guests.note(guest, token="")

    def end(self, stopped: Stopped) -> None:
        """End the visit from outside, and not by the guest's choice."""
        if not self._ended.done():
            self._ended.set_result(self._last_word or stopped)

    async def run(self, front_end: AbstractAsyncContextManager[Asker], name: str | None) -> Stopped:
        """Run the visit. With no name, or one that will not do, the guest is asked for one."""
        attending = asyncio.create_task(self._attend(front_end, name))
        try:
            await asyncio.wait([attending, self._ended], return_when=asyncio.FIRST_COMPLETED)
        finally:
            self.end(LEFT if attending.done() else Stopped(Exit.LOST, ""))
            chose_to_go = attending.done()
            attending.cancel()
            await asyncio.wait([attending])
            await self._rise(chose_to_go=chose_to_go)
        return self._ended.result() if attending.cancelled() else attending.result()

    async def _attend(
        self, front_end: AbstractAsyncContextManager[Asker], name: str | None
    ) -> Stopped:
        try:
            async with front_end as asker:
                self._guest = self._guests.with_token(self._token)
                if self._guest and self._guest.has_left and not self._is_asked_for:
                    return STAYING_AT_HOME
                self._guest = self._guest or await self._find_out_who(asker, name)
                return await self._at_the_table(asker, self._guest) if self._guest else LEFT
        except Quit:
            return LEFT
        except GuestRefused as refusal:
            return Stopped(Exit.LOST, str(refusal))
        except StoreError as error:  # it names a path, which is for the host alone
            self._guests.tell_host(str(error))
            return Stopped(Exit.LOST, CANNOT_SAVE)
        except Exception as error:
            return explain_to_guest(error)

    async def _find_out_who(self, asker: Asker, given: str | None) -> SavedGuest | None:
        who: str | SavedGuest | None = None
        problem = ""
        try:
            who = None if given is None else tidy_name(given)
        except BadNameError as error:
            problem = str(error)
        who = who or await asker.ask(name_form(problem, self._guests.away))
        if isinstance(who, SavedGuest):
            return await self._take_back(asker, [who], who.name)
        return await self._take_back(asker, self._guests.called(who), who) if who else None

    async def _take_back(
        self, asker: Asker, known: list[SavedGuest], name: str
    ) -> SavedGuest | None:
        """One of the `known` seats, by its code or the host's word; or else a new guest."""
        problem = ""
        while known:
            try:
                match await asker.ask(code_form(known, problem)):
                    case None:
                        return None
                    case Claim.SOMEONE_ELSE:
                        break
                    case SavedGuest() as guest:
                        problem = ""
                        if await self._host_agrees(asker, guest):
                            self._guests.announce_move(guest, "on the host's word")
                            return self._greeted(self._guests.with_new_code(guest))
                    case str(typed):
                        if owner := self._guests.with_code(known, typed, self._origin.address):
                            self._guests.announce_move(owner, "by its code")
                            return self._greeted(owner)
                        problem = "That is not the code. Try again, or ask the host."
            except GuestRefused as refusal:
                problem = str(refusal)
        return self._greeted(self._guests.newcomer(name), is_new=True)

    def _greeted(self, guest: SavedGuest, *, is_new: bool = False) -> SavedGuest:
        self._welcome = CodeGiven(guest.code, is_new)
        return guest

    async def _host_agrees(self, asker: Asker, guest: SavedGuest) -> bool:
        """False if the guest stops waiting. Raises GuestRefused."""
        with self._guests.asking_host(guest, self._origin.address) as request:
            waiting = asyncio.create_task(asker.ask(waiting_form(request.claim)))
            either: list[asyncio.Future[str | None] | asyncio.Future[str]] = [
                waiting,
                request.refusal,
            ]
            try:
                await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            finally:
                waiting.cancel()
                await asyncio.wait([waiting])
            if request.refusal.done() and request.refusal.result():
                raise GuestRefused(request.refusal.result())
            return request.refusal.done()

    async def _at_the_table(self, asker: Asker, guest: SavedGuest) -> Stopped:
        stopped = await asker.attend(partial(self._sit, guest, Namesake.ASK))
        if stopped.cause is not Cause.NAMESAKE:
            return stopped
        await self._rise(chose_to_go=True)
        self._seat = self._last_word = None
        namesake = await asker.ask(namesake_form(stopped.reason))
        return await asker.attend(partial(self._sit, guest, namesake)) if namesake else LEFT

    async def _sit(self, guest: SavedGuest, namesake: Namesake, show: Show) -> Controls:
        hear = partial(self._hear, guest, show)
        self._seat = await self._guests.sit(
            guest, self._origin.route, self._token, self, hear, namesake
        )
        self._seat.connect(self._origin.address)
        self._seat.send(Attending(not self.is_asleep))
        return self._seat

    def _hear(self, guest: SavedGuest, show: Show, update: Update) -> None:
        if self._ended.done():
            return
        if self._welcome and any(isinstance(event, Seated) for event in update.events):
            update = Update(update.view, (*update.events, self._welcome))
            self._welcome = None
        show(update)
        for event in update.events:
            if isinstance(event, Stopped):
                self._last_word = event
        view = update.view
        with suppress(StoreError):  # the table reports it when its own saving fails
            if view.plan is Plan.GO_HOME:
                self._guests.note(guest, has_left=True, has_gone_home=True)
            elif view.connected:
                self._guests.note(guest, name=view.name, watches=view.plan is Plan.WATCH)

    async def _rise(self, *, chose_to_go: bool) -> None:
        if self._seat is None or self._guest is None:
            return
        try:
            await (self._seat.leave() if chose_to_go else self._seat.drop())
        finally:
            was_sent_away = (
                self._last_word is not None
                and self._last_word.cause is not Cause.WENT_HOME
                and bool(self._last_word.reason)
            )
            self._guests.rise(self._guest, chose_to_go=chose_to_go and not was_sent_away)


def name_form(problem: str, away: Callable[[], list[SavedGuest]]) -> Form[str | SavedGuest | Back]:
    """The form for a guest's name. `away` gives those whose seats are being kept."""
    name = Text()

    def rows() -> list[Row[str | SavedGuest | Back]]:
        kept: list[Row[str | SavedGuest | Back]] = [
            Row(f"I am {one.name}", one, about="Take your seat back.", name=f"seat {one.number}")
            for one in away()
        ]
        return [Row("Your name", text=name, about="What should the others call you?"), *kept]

    return Form("join the table", rows, name.as_name, name, problem=problem, way_out="leave")


def code_form(known: Sequence[SavedGuest], problem: str) -> Form[str | SavedGuest | Claim | Back]:
    """The form for a known seat's code. Its outcome is a SavedGuest if the host is to be asked."""
    code = Text()

    def submit() -> str:
        if not code.value.strip():
            raise Refusal("Type the six digits, or choose “I have lost it”.")
        return code.value

    first, *others = known
    wanted = f"{first.name} has a seat here. To take it back, type the code shown on sitting down."
    lost = "The host can let you back in."
    namesakes: list[Row[str | SavedGuest | Claim | Back]] = [
        Row(f"I am {one.name}, and have lost it", one, about=lost) for one in others
    ]
    rows: list[Row[str | SavedGuest | Claim | Back]] = [
        Row("Your code", text=code, about=wanted),
        Row(
            "I have lost it",
            first,
            about=f"The host can give you {first.name}'s seat.",
            word="host",
        ),
        *namesakes,
        Row(
            "I am someone else",
            Claim.SOMEONE_ELSE,
            about="Your name will have a number.",
            word="new",
        ),
    ]
    return Form(COMING_BACK, lambda: rows, submit, code, problem=problem, way_out="leave")


def waiting_form(claim: SeatClaim) -> Form[str | Back]:
    about = f"Tell the host that request {claim.number}, for {claim.name}'s seat, is really you."
    return Form(COMING_BACK, lambda: [Row("Waiting for the host…", about=about)])
