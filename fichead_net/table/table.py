"""The table as its shell sees it: bytes, orders and the time go in, and effects come out.

Theory of operation
-------------------
The invariant: whatever a guest has been told, the table still stands by after a crash.

The table is a pure machine, and each call here is one step of it. A step first acts on what came
in, then does all that has fallen due (`tick`), and returns its effects in order. Each part adds a
write to the disk before the sends that depend on it, and the shell stops at the first effect that
fails. So a crash may come between any two effects, and the saved state is never behind what was
said. Resuming is then the ordinary path: fold the saved records, and let everyone return.

It would break if a part did I/O of its own, if the shell reordered effects or carried on after one
had failed, or if two steps ran at once.

The parts, each of which owns its state:

    Handshakes   connections that have not been let in      Members   who is here, and the line
    Admission    lets a stranger in as a member             Talk      chat and notices
    Session      the phase, and the journal                 Orders    what the host asks
    Referee      one game, within Playing and Finished
"""

from collections.abc import Iterable

from fichead_net.board.board import Stage
from fichead_net.board.history import History
from fichead_net.effects import ConnectionId, Effect, Outbox
from fichead_net.fairness.password import Entropy
from fichead_net.options import Hosting
from fichead_net.orders import TableOrder
from fichead_net.table.admission import Admission
from fichead_net.table.connection import Origin
from fichead_net.table.handshake import OUT_OF_ORDER, Handshakes, TurnedAway, over_a_limit
from fichead_net.table.members import Members, Person
from fichead_net.table.orders import Orders
from fichead_net.table.phases import Playing, Seating, players_of, seat_of
from fichead_net.table.saved import SavedTable
from fichead_net.table.session import Session
from fichead_net.table.talk import Messenger
from fichead_net.text import BadNameError, tidy_name
from fichead_net.transcript.codec import DecodeError
from fichead_net.wire import messages as wire
from fichead_net.wire import states
from fichead_net.wire.messages import Goodbye, GoodbyeCode
from fichead_net.wire.states import OutOfOrderError, WireState

RESULTS_STAY = (
    "{name}'s results stay under that name, since they were begun on another computer or browser."
)


class Table:
    """One table, for one evening."""

    def __init__(
        self,
        hosting: Hosting,
        saved: SavedTable,
        history: History | None,
        records: list[bytes],
        entropy: Entropy,
        now: float,
    ) -> None:
        """`history` is the fold of the saved `records`."""
        self._out = Outbox()
        self._handshakes = Handshakes(self._out, hosting.certificate, hosting.password, entropy)
        self._members = Members(saved.roll)
        self._talk = Messenger(self._out, self._members)
        # Public so that the simulation tests can inspect the table's state.
        self.session = Session(self._out, self._members, self._talk, hosting, saved, entropy)
        self._admission = Admission(self._handshakes, self._members, self.session, self._talk)
        self._orders = Orders(self._members, self.session, self._talk)
        if history:
            self.session.resume(saved, history, records, now)

    def recall(self, games: Iterable[list[bytes]]) -> None:
        """Take back, after a crash, the records of the past games that the saved roll names."""
        self.session.archive.recall(games)

    @property
    def deadline(self) -> float | None:
        """When `tick` must next be called."""
        times = (self._handshakes.deadline, self.session.deadline)
        return min((time for time in times if time is not None), default=None)

    @property
    def slow(self) -> bool:
        """Whether a step may take long enough for a person to notice."""
        phase = self.session.phase
        return isinstance(phase, Playing) and phase.referee.board.stage.is_slow

    @property
    def is_settled(self) -> bool:
        """Whether a game is over, and no one is waited for to fetch its end."""
        return self.session.is_settled

    def connect(self, connection: ConnectionId, origin: Origin, now: float) -> list[Effect]:
        self._handshakes.begin(connection, origin, now)
        return self._out.drain()

    def disconnect(self, connection: ConnectionId, now: float) -> list[Effect]:
        self._handshakes.forget(connection)
        if person := self._members.at(connection):
            self.session.part(person, now)
        return self.tick(now)

    def refuse(self, connection: ConnectionId, reason: str, now: float) -> list[Effect]:
        """End a connection that has broken a limit."""
        goodbye = over_a_limit(f"The table closed your connection: {reason}.")
        self._turn_out(connection, goodbye, now)
        return self.tick(now)

    def receive(self, connection: ConnectionId, data: bytes, now: float) -> list[Effect]:
        person = self._members.at(connection)
        if person is None and connection not in self._handshakes:
            return []  # it was on its way when the table hung up
        if person and person.connection and not person.connection.messages.take(now):
            return self.refuse(connection, "it sent messages too fast", now)
        try:
            message = wire.read_up(data)
        except DecodeError as error:
            return self.refuse(connection, f"a message could not be read, as {error}", now)
        try:
            if person:
                states.after(WireState.INSIDE, message)
                self._hear(person, message, now)
            else:
                self._hear_stranger(connection, message, now)
        except OutOfOrderError:
            self._turn_out(connection, OUT_OF_ORDER, now)
        except TurnedAway as turned:
            self._turn_out(connection, turned.goodbye, now)
            if turned.for_host:
                self._talk.report_stranger(turned.for_host, now)
        return self.tick(now)

    def order(self, order: TableOrder, now: float) -> list[Effect]:
        self._orders.obey(order, now)
        return self.tick(now)

    def tick(self, now: float) -> list[Effect]:
        self._handshakes.tick(now)
        self.session.tick(now)
        return self._out.drain()

    def close(self) -> list[Effect]:
        reason = "The host has closed the table."
        if isinstance(self.session.phase, Playing):
            reason += " The game is saved: when the host resumes it, join again to take your seat."
        goodbye = Goodbye(reason, code=GoodbyeCode.CLOSED)
        self.session.close(goodbye)
        self._handshakes.turn_all_away(goodbye)
        return self._out.drain()

    def _turn_out(self, connection: ConnectionId, goodbye: Goodbye, now: float) -> None:
        if person := self._members.at(connection):
            self.session.turn_out(person, goodbye, now)
        elif connection in self._handshakes:
            self._handshakes.turn_away(connection, goodbye)

    def _hear_stranger(self, connection: ConnectionId, message: wire.Up, now: float) -> None:
        match self._handshakes.hear(connection, message, now):
            case wire.Join() as join:
                self._admission.join(connection, join, now)
            case wire.Return() as claim:
                self._admission.take_back(connection, claim, now)

    def _hear(self, person: Person, message: wire.Up, now: float) -> None:
        """Act on a member's message. One of no use in this phase is ignored, as it may be late."""
        phase = self.session.phase
        seat = seat_of(person, phase)
        match message:
            case wire.Reveal() | wire.Submit() | wire.Declare():
                if isinstance(phase, Playing) and seat is not None:
                    phase.referee.hear(seat, message)
            case wire.Present(deciding=True):
                self.session.wait_for(person, now)
            case wire.Say() | wire.Present():
                if isinstance(phase, Playing) and seat is not None:
                    phase.referee.stirred(seat)
                self.session.readiness.stirred(person)
                if isinstance(message, wire.Say):
                    self._talk.say(person, message.text, now)
            case wire.Sit(commit):
                self.session.sit(person, commit, now)
            case wire.More():
                self.session.send_more(person, now)
            case wire.Done():
                self.session.done(person)
            case wire.Attending() if person.route.is_run_by_host:
                self.session.attend(person, message, now)
            case wire.Nudge():
                self._nudge(person, now)
            case wire.Queue(True, bool(is_ready)):
                self._ready(person, is_ready, now)
            case wire.Queue(wanted) if wanted != person.wants_seat:
                self._queue(person, wanted, now)
            case wire.Rename(name) if self._may_change(person, now):
                self._rename(person, name)

    def _nudge(self, person: Person, now: float) -> None:
        phase = self.session.phase
        if isinstance(phase, Playing) and phase.referee.board.stage is Stage.MOVE:
            self._talk.nudge(person, phase.referee.board.hand.turn, now)
        else:
            self._talk.tell(person, "No one is being waited for to move just now.")

    def _queue(self, person: Person, wanted: bool, now: float) -> None:
        """Note whether someone wants a seat. Giving one up is never refused by the rate limit."""
        if not wanted:
            self.session.withdraw_from(person)
        if not wanted or self._may_change(person, now):
            self._members.want_seat(person, wanted)

    def _ready(self, person: Person, is_ready: bool, now: float) -> None:
        """Note whether someone is ready for the next game. Taking that back is never refused."""
        phase = self.session.phase
        seat = seat_of(person, phase)
        is_busy = (
            isinstance(phase, Playing) and seat is not None and phase.referee.board.is_in(seat)
        )
        if not is_ready or (not is_busy and self._may_change(person, now)):
            self.session.readiness.stirred(person)
            self._members.set_ready(person, is_ready)

    def _rename(self, person: Person, asked: str) -> None:
        phase = self.session.phase
        players = players_of(phase)
        if isinstance(phase, Seating | Playing) and person in players:
            self._talk.tell(person, "Your name is signed into this game. Change it afterwards.")
            return
        try:
            name = self._members.free_name(tidy_name(asked), players, person)
        except BadNameError as error:
            self._talk.tell(person, str(error))
            return
        if self._members.is_barred(name, None):
            self._talk.tell(person, "That name cannot be used at this table. Choose another.")
        else:
            before, had_results = person.name, person.identity is not None
            self._members.rename(person, name)
            self.session.save()
            self._talk.announce(f"{before} is now called {name}.")
            if had_results and person.identity is None:
                self._talk.tell(person, RESULTS_STAY.format(name=before))
            self._talk.send(wire.Renamed(name), person)

    def _may_change(self, person: Person, now: float) -> bool:
        allowed = person.connection is not None and person.connection.changes.take(now)
        if not allowed:
            self._talk.tell(person, "That is too many changes at once. Wait a moment.")
        return allowed
