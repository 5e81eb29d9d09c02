"""One browser: its guest's visit from the first form to the last lines, and whether it sleeps."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, NamedTuple, TypeVar

from fichead_net.hosting.guests import Guests
from fichead_net.options import Route
from fichead_net.seat.view import Cause, Exit, Stopped
from fichead_net.table.connection import Origin
from fichead_net.ui.flows.guest_visit import COMING_BACK, GuestVisit
from fichead_net.ui.forms import BACK, Back, Form, Refusal, Start
from fichead_net.ui.model.table import TableModel
from fichead_net.web import limits
from fichead_net.web.drawing import Drawing, Followed, render
from fichead_net.web.front import PhoneFront
from fichead_net.web.requests import Do, Sheet, Tap
from fichead_net.wire.limits import Bucket

T = TypeVar("T")


class _Asked(NamedTuple):
    form: Form[Any]
    outcome: asyncio.Future[Any]


class Phone(Followed):
    """The Asker for one token. It outlives each request, and each page that is loaded."""

    def __init__(
        self,
        guests: Guests,
        address: str,
        token: str,
        forget: Callable[[], None],
        *,
        is_asked_for: bool,
    ) -> None:
        super().__init__()
        self._guests = guests
        self.address = address
        self._token = token
        self._forget = forget
        self._taps: deque[str] = deque(maxlen=limits.MAX_TAPS_REMEMBERED)
        self._timers: list[asyncio.TimerHandle] = []
        self.allowance = Bucket(limits.TAP_RATE, asyncio.get_running_loop().time())
        self._is_closed = False
        self._begin(is_asked_for=is_asked_for)

    def _begin(self, *, is_asked_for: bool = True) -> None:
        self._asked: _Asked | None = None
        self._front: PhoneFront | None = None
        self._has_ended = False  # set by `_ended`, unless that begins another visit
        self._told_the_end = asyncio.Event()
        self._visit = GuestVisit(
            self._guests, Origin(self.address, Route.PHONE), self._token, is_asked_for=is_asked_for
        )
        self._running = asyncio.create_task(self._visit.run(nullcontext(self), name=None))
        self._running.add_done_callback(lambda _: self._ended())

    def _ended(self) -> None:
        self._has_ended = True
        stopped = self._running.result()
        if stopped.cause is Cause.SOMEONE_ELSE:
            self._visit.disown()
        has_backed_out = not (self._front or stopped.reason)
        if self._timers and (has_backed_out or stopped.cause is Cause.SOMEONE_ELSE):
            self._begin()
        self.changed()

    @property
    def model(self) -> TableModel | None:
        return self._front.model if self._front else None

    @property
    def is_stranger(self) -> bool:
        return self._running.done() or not self._visit.has_seat

    def heard_from(self) -> None:
        """Note a request, which shows that the phone is awake."""
        loop = asyncio.get_running_loop()
        self._stop_timers()
        self._visit.set_asleep(False)
        self._timers = [
            loop.call_later(limits.TIME_TO_SLEEP, lambda: self._visit.set_asleep(True)),
            loop.call_later(limits.TIME_TO_FORGET, self.end),
        ]

    def doze(self) -> None:
        """Keep the place of a phone that has yet to be heard from, as after a resume."""
        self.heard_from()
        self._visit.set_asleep(True)

    def end(self) -> None:
        """End the visit without a word. If the browser comes back, it starts another."""
        self._stop_timers()
        self._visit.end(Stopped(Exit.LOST, ""))
        self._forget()

    async def close(self, reason: str) -> None:
        """End the visit, and give the page a moment to fetch its last lines."""
        self._is_closed = True
        self._visit.end(Stopped(Exit.LOST, reason))
        await asyncio.wait([self._running])
        if not self._visit.is_asleep:
            told = asyncio.create_task(self._told_the_end.wait())
            await asyncio.wait([told], timeout=limits.TIME_FOR_FAREWELLS)
            told.cancel()
        self._stop_timers()

    def _stop_timers(self) -> None:
        for timer in self._timers:
            timer.cancel()
        self._timers = []

    # As an Asker.

    async def ask(self, form: Form[T | Back]) -> T | None:
        outcome: asyncio.Future[T | Back] = asyncio.get_running_loop().create_future()
        self._asked = _Asked(form, outcome)
        self._front = None  # if the table has sent the guest back with a question
        self.changed()
        try:
            chosen = await outcome
        finally:
            self._asked = None
        return None if chosen is BACK else chosen

    async def attend(self, start: Start) -> Stopped:
        self._front = PhoneFront(self._visit.code, self.changed)
        self.changed()
        return await self._front.run(start)

    # For the page.

    def draw(self, sheet: Sheet) -> Drawing:
        if self._has_ended:
            self._told_the_end.set()
            stopped = self._running.result()
            is_closed = self._is_closed or stopped.cause is Cause.CLOSED
            has_left = stopped.exit is Exit.DONE and not is_closed
            finale = self._visit.finale
            guest = self._guests.with_token(self._token)
            state = {"has_left": has_left, "is_closed": is_closed, "name": guest and guest.name}
            page = render("ended", reason=stopped.reason, finale=finale, **state)
            return Drawing(
                "ended", page, is_final=has_left, is_closed=is_closed, has_finale=bool(finale)
            )
        if self._front:
            return self._front.draw(sheet)
        if self._asked:
            form = self._asked.form
            return Drawing(
                "form", render("form", form=form, can_go_back=form.heading == COMING_BACK)
            )
        return Drawing("joining", render("joining"))

    def tap(self, tap: Tap) -> None:
        if tap.id in self._taps:
            return
        self._taps.append(tap.id)
        if self._has_ended:
            if tap.do is Do.NOT_ME:
                self._visit.disown()
            if tap.do in (Do.JOIN, Do.NOT_ME):
                self._begin()
        elif self._front:
            self._front.tap(tap)
        elif self._asked and not self._asked.outcome.done():
            _answer(self._asked, tap)
        self.changed()


def _answer(asked: _Asked, tap: Tap) -> None:
    form = asked.form
    row = next((row for row in form.rows() if row.identity == tap.name), None)
    outcome = None
    try:
        if tap.do is Do.BACK:
            outcome = BACK
        elif tap.do is Do.CHOOSE and row:
            outcome = row.choose()
        elif tap.do is Do.SUBMIT and row and row.text and form.submit:
            row.text.value = tap.text
            outcome = form.submit()
    except Refusal as refusal:
        form.problem = str(refusal)
    if outcome is not None:
        asked.outcome.set_result(outcome)
