"""One game, from its roster to its last record."""

from collections.abc import Iterable

from fichead_net.board.board import Stage
from fichead_net.board.findings import InvalidEntry, SeatCheated
from fichead_net.board.history import History
from fichead_net.board.news import Dealt, Exchanged
from fichead_net.board.verifier import apply
from fichead_net.effects import Outbox, WriteJournal
from fichead_net.fairness.commitments import Secret, is_link
from fichead_net.rules.tricks import IllegalMoveError
from fichead_net.table.dealers import BlindDealer, Dealer, OpenDealer
from fichead_net.table.ledger import Ledger
from fichead_net.table.saved import Paused, Shown
from fichead_net.table.timers import Timers
from fichead_net.transcript.codec import DecodeError, encode
from fichead_net.transcript.entries import (
    Aside,
    DealKind,
    Draw,
    End,
    Entry,
    Move,
    read_act,
)
from fichead_net.transcript.records import sign_record
from fichead_net.wire.messages import (
    Countdown,
    Declare,
    Deliver,
    Refused,
    Reveal,
    Submit,
    TimeUp,
)


class CalledOff(Exception):
    """A seat's link for the draw never came, and the draw needs them all."""


class Referee:
    def __init__(
        self,
        out: Outbox,
        secret: Secret,
        history: History,
        records: list[bytes],
        shown: Iterable[Shown],
        pace: float,
        now: float,
    ) -> None:
        self._out, self._secret, self.history = out, secret, history
        self.ledger = Ledger(out, records)
        self.timers = Timers(history, pace, now)
        blind = history.opening.deal is DealKind.BLIND
        self.dealer: Dealer = BlindDealer() if blind else OpenDealer(out, secret, shown)
        self.seats: dict[int, int] = {}  # the link of each seat that is here
        self.paused = False
        self.halted = False  # a cheat was found, and the record that shows it has gone out
        self.deadline: float | None = None
        self.gone: set[int] = set()
        self._links: dict[int, bytes] = {}  # revealed for the step in hand
        self._queue: dict[tuple[int, type], Submit | Declare] = {}  # waiting out a pause
        self._waits: dict[int, float] = {}  # as last announced
        self._hurried: tuple[bytes, int] | None = None

    def attach(self, link: int, seat: int | None, have: int, now: float) -> None:
        if seat is not None:
            self.seats[seat] = link
            self.gone.discard(seat)
            self.timers.arrived(seat, now)
        self.ledger.follow(link, have)
        self.catch_up(link, now)

    def detach(self, link: int, now: float) -> None:
        self.ledger.unfollow(link)
        if (seat := self.seat_of(link)) is not None:
            del self.seats[seat]
            self.timers.away[seat] = now

    def seat_of(self, link: int) -> int | None:
        return next((seat for seat, held in self.seats.items() if held == link), None)

    def catch_up(self, link: int, now: float) -> None:
        if self.ledger.catch_up(link):
            if (seat := self.seat_of(link)) is not None:
                self._deliver(seat)
            self._count_down(now, link)

    def hear(self, seat: int, message: Reveal | Submit | Declare) -> None:
        history = self.history
        if not isinstance(message, Reveal):
            self._queue[seat, type(message)] = message
        elif message.shuffle == history.board.shuffle and seat in history.board.waiting_for:
            if not is_link(message.link, history.board.shuffle, history.charter.commits[seat].tip):
                self._refuse(seat, "That is not the link that you promised.")
            elif history.board.stage in (Stage.DRAW, Stage.SHUFFLE, Stage.CLOSE):
                self._links[seat] = message.link

    def pause(self, paused: bool, now: float) -> None:
        self.paused = paused
        self.timers.restart(now)
        self._out.add(WriteJournal(encode(Paused(paused))))

    def drop(self, seat: int) -> None:
        self.gone.add(seat)
        self.timers.give_up_on(seat)

    def advance(self, now: float) -> None:
        """Record all that can be recorded by now. Raises CalledOff."""
        while not (self.paused or self.halted) and now >= self.timers.hold and self._next(now):
            pass
        self._set_deadline(now)

    def _next(self, now: float) -> bool:
        history = self.history
        for (seat, kind), message in self._queue.items():
            bot_must_wait = history.charter.commits[seat].bot and history.board.stage is Stage.MOVE
            if history.board.stage is Stage.DRAW or (bot_must_wait and now < self.timers.hold_bots):
                continue
            del self._queue[seat, kind]
            self._try(seat, message, now)
            return True
        grace = self.dealer.grace
        late = {seat for seat, end in self._deadlines().items() if end + grace <= now}
        if history.board.stage is Stage.MOVE and now < self.timers.hold_bots:
            return False  # the stand-in keeps to a bot's pace
        for seat in late:
            self.timers.give_up_on(seat)
        entry = self._due(late)
        if entry:
            self._commit(*self._signed(entry), now)
        return entry is not None

    def _due(self, late: set[int]) -> Entry | None:
        history = self.history
        match history.board.stage:
            case Stage.DRAW if len(self._links) == len(history.charter.commits):
                return Draw(
                    tuple(map(self._links.__getitem__, history.board.game.live)),
                    self._secret.links[0],
                )
            case Stage.DRAW if late:
                raise CalledOff(history.board.names[min(late)])
            case Stage.END:
                return End(history.board.game.winners, history.board.game.scores)
            case Stage.DRAW | Stage.OVER:
                return None
        return self.dealer.due(history, self._links, late, self.gone)

    def _try(self, seat: int, message: Submit | Declare, now: float) -> None:
        """Record a seat's word, or refuse it and change nothing."""
        history = self.history
        try:
            if isinstance(message, Declare):
                signed = self._signed(Aside(seat, message.body, message.signature))
            elif message.head == history.head:
                if history.board.stage is Stage.MOVE and seat == history.board.hand.turn:
                    self.dealer.vet(history, read_act(message.body), message.unsealed)
                signed = self._signed(Move(seat, message.body, message.signature))
                if message.unsealed:
                    self.dealer.keep(message.unsealed)
            else:
                return  # it lost a race with another record, which is no one's fault
        except IllegalMoveError as error:
            self._refuse(seat, str(error))
        except (InvalidEntry, DecodeError):
            in_turn = seat in history.board.waiting_for
            self._refuse(seat, "That is not a valid move." if in_turn else "It is not your turn.")
        else:
            self._commit(*signed, now)

    def _signed(self, entry: Entry) -> tuple[bytes, History | None]:
        record = sign_record(self._secret.key, self.history.head, entry)
        try:
            return record, apply(self.history, entry, record)
        except SeatCheated:
            return record, None  # it shows that a seat cheated, and everyone must see it

    def _commit(self, record: bytes, history: History | None, now: float) -> None:
        self.ledger.add(record)
        if history is None:
            self.halted = True
            return
        before, self.history = self.history, history
        self.timers.moved(before, history, now)
        if (before.board.shuffle, before.board.stage) != (
            history.board.shuffle,
            history.board.stage,
        ):
            self._links = {}
        for news in history.board.news:
            if isinstance(news, Dealt):
                for seat in history.board.hand.order:
                    self._deliver(seat)
            elif isinstance(news, Exchanged) and news.count:
                self._deliver(news.seat, skip=1)

    def _deliver(self, seat: int, skip: int = 0) -> None:
        if self.seats.get(seat) in self.ledger.current:
            for slip in self.dealer.slips(self.history, seat)[skip:]:
                self._out.send(Deliver(slip), self.seats[seat])

    def _refuse(self, seat: int, reason: str) -> None:
        if seat in self.seats:
            self._out.send(Refused(reason), self.seats[seat])

    def _deadlines(self) -> dict[int, float]:
        return {
            seat: end
            for seat in self.history.board.waiting_for
            if seat not in self._links
            and (end := self.timers.deadline(self.history, seat, self.dealer.grace)) is not None
        }

    def _set_deadline(self, now: float) -> None:
        history, grace = self.history, self.dealer.grace
        ends = {} if self.paused or self.halted else self._deadlines()
        times = [self.timers.hold, self.timers.hold_bots, *ends.values()]
        times += [end + grace for end in ends.values()]
        self.deadline = min((time for time in times if time > now), default=None)
        waits = {
            seat: end
            for seat, end in ends.items()
            if history.board.stage is Stage.MOVE or seat in self.timers.away
        }
        if waits != self._waits:
            self._waits = waits
            self._count_down(now, *self.ledger.current)
        if grace and history.board.stage is Stage.MOVE and any(end <= now for end in ends.values()):
            self._hurry(history.board.hand.turn)

    def _hurry(self, seat: int) -> None:
        """Once for each turn and connection."""
        link, head = self.seats.get(seat), self.history.head
        if link is not None and link in self.ledger.current and self._hurried != (head, link):
            self._hurried = head, link
            self._out.send(TimeUp(head), link)

    def _count_down(self, now: float, *links: int) -> None:
        waits = tuple((seat, round(1000 * max(0, end - now))) for seat, end in self._waits.items())
        self._out.send(Countdown(waits), *links)
