"""One game, from its roster to its last record: what is recorded next, and when.

Theory of operation
-------------------
The invariant: the table signs one history of a game, and it is one that every seat will accept.

Every record goes through the verifier that the seats use, so an honest table cannot sign what they
would refuse. And it is on the disk before it is sent (ledger.py), so after a crash the table still
holds all that anyone has seen, and can never sign a second history.

What seats send is only queued. `advance` alone records, one entry at a time: first a
resignation, then a seat's message, and last whatever the table owes, such as a stand-in's move.
So a move that arrives along with its own deadline beats it.

It would break if anything were sent before the record or note that it depends on was synced, or if
an entry were signed over any head but the latest.
"""

from enum import Enum, auto
from math import inf

from msgspec import Struct

from fichead_net.board.board import Board, Stage
from fichead_net.board.findings import InvalidEntry, SeatCheated
from fichead_net.board.history import Charter, History
from fichead_net.board.news import Dealt, Exchanged, Played
from fichead_net.board.verifier import apply
from fichead_net.effects import ConnectionId, Outbox
from fichead_net.fairness.commitments import Secret
from fichead_net.rules.tricks import IllegalMoveError
from fichead_net.table.archive import PastGame
from fichead_net.table.attendance import Attendance
from fichead_net.table.clocks import Clocks, Deadline
from fichead_net.table.connection import Peer
from fichead_net.table.dealers import DEALERS, Answers
from fichead_net.table.ledger import Ledger
from fichead_net.table.links import Links
from fichead_net.table.pacing import Pacing
from fichead_net.table.saved import Paused, SavedGame, TableJournal
from fichead_net.transcript.codec import DecodeError
from fichead_net.transcript.entries import (
    Aside,
    CallOff,
    Draw,
    Drop,
    End,
    Entry,
    Move,
    Resign,
    read_act,
    read_declaration,
)
from fichead_net.transcript.records import sign_record
from fichead_net.wire.messages import (
    Declare,
    Deliver,
    Hurry,
    Outcome,
    Refused,
    Reveal,
    Status,
    Submit,
    Terms,
)


class Run(Enum):
    """Whether the game is going on."""

    GOING = auto()
    PAUSED = auto()
    CALLED_OFF = auto()
    HALTED = auto()  # a cheat was found, and the record that shows it has gone out


class GameStart(Struct, frozen=True):
    """All that a Referee starts from, whether the game is new or is being resumed."""

    secret: Secret
    history: History
    records: list[bytes]
    saved: SavedGame
    pace: float
    terms: Terms
    local: frozenset[int]  # the seats that run on this computer: the host's, its guests' and bots


class Referee:
    """Runs one game: takes the seats' signed messages, and decides what is recorded next."""

    def __init__(self, out: Outbox, journal: TableJournal, game: GameStart, now: float) -> None:
        self._out = out
        self._journal = journal
        self.secret = game.secret
        self.history = game.history
        self.run = Run.PAUSED if game.saved.paused else Run.GOING
        self.missing: int | None = None  # the seat for want of which the game was called off
        if self.board.stage is Stage.CALLED_OFF:
            self.run = Run.CALLED_OFF
            self.missing = self.board.findings[-1].seat
        self.deadline: float | None = None  # when `advance` must next be called

        opening = self.history.opening
        self.dealer = DEALERS[opening.deal](journal, game.secret, game.saved.shown)
        self._ledger = Ledger(out, game.records)
        self._pacing = Pacing(game.pace, now)
        self._clocks = Clocks(len(self.board.names), game.local, game.terms, now)
        self.attendance = Attendance(out, journal, self._ledger, self._clocks, game.saved.absent)

        # Seats' messages that wait to be recorded: at most one of each kind from each seat.
        self._resignations: dict[int, Declare] = {}
        self._words: dict[tuple[int, type], Submit | Declare] = {}
        self._links = Links(out, journal, self.attendance)
        self._links.restore(game.saved.revealed, self.board)

    @property
    def board(self) -> Board:
        return self.history.board

    @property
    def charter(self) -> Charter:
        return self.history.charter

    @property
    def is_over(self) -> bool:
        return self.board.stage is Stage.OVER or self.run is Run.HALTED

    @property
    def is_hurrying(self) -> bool:
        return self._clocks.is_hurried(self.board)

    def status(self, seat: int) -> Status:
        return self.attendance.status(seat)

    def as_past(self) -> PastGame:
        return PastGame(self.charter, self._ledger)

    def sign_call_off(self) -> bytes:
        return self.secret.key.sign("call-off", self.history.table_id)

    # Comings and goings.

    def attach(self, connection: Peer, seat: int | None, have: int, now: float) -> None:
        """Start sending the game to a seat or a spectator that holds `have` records of it."""
        self._clocks.look(now)
        self.attendance.arrived(connection, seat, self.board, now)
        self._ledger.follow(connection.id, have)
        self.catch_up(connection.id, now)

    def all_attached(self, now: float) -> None:
        self._clocks.all_arrived(now)

    def detach(self, connection: ConnectionId, now: float) -> None:
        self._clocks.look(now)
        self._ledger.unfollow(connection)
        self.attendance.left(connection, now)

    def attendance_changed(self, connection: Peer, now: float) -> None:
        """Note that a person has gone from their seat or is back, while it stays connected."""
        self._clocks.look(now)
        seat = self.attendance.seat_at(connection.id)
        self.attendance.left(connection.id, now)
        self.attendance.arrived(connection, seat, self.board, now)

    def catch_up(self, connection: ConnectionId, now: float) -> None:
        """Send the next batch of records. After the last, send the cards, hurry and countdown."""
        if not self._ledger.is_behind(connection):
            return
        self._ledger.send_batch(connection)
        if self._ledger.is_current(connection):
            seat = self.attendance.seat_at(connection)
            if seat is not None:
                self._deliver(seat)
            if seat == self.board.hand.turn and self.is_hurrying:  # missed while catching up
                self._out.send(Hurry(self.board.hand.turn), connection)
            self._out.send(self.attendance.countdown(now), connection)

    def went_home(self, seat: int) -> None:
        self.attendance.went_home(seat)

    # What the seats say.

    def hear(self, seat: int, message: Reveal | Submit | Declare) -> None:
        if isinstance(message, Reveal):
            self._hear_link(seat, message)
        elif isinstance(message, Declare) and _is_resignation(message):
            self._resignations[seat] = message
        else:
            self._words[seat, type(message)] = message

    def stirred(self, seat: int) -> None:
        self._clocks.stirred(seat)

    # What the host decides.

    def switch_pause(self, now: float) -> None:
        self._clocks.look(now)
        self.run = Run.GOING if self.run is Run.PAUSED else Run.PAUSED
        self._clocks.stop(now)
        self._clocks.start_afresh(max(now, self._pacing.hold))
        self._journal.write(Paused(self.run is Run.PAUSED))

    def drop(self, seat: int) -> None:
        self.attendance.drop(seat)

    def go_on(self) -> list[int]:
        return self.attendance.go_on(self.board)

    def hurry(self, now: float) -> None:
        self._clocks.hurry(self.board, now)

    def call_off(self, now: float, missing: int | None = None) -> None:
        if self.history.opening.format > 1:
            self._commit(*self.signed(CallOff(missing)), now)
        self.run = Run.CALLED_OFF
        self.missing = missing

    # Recording.

    def advance(self, now: float) -> None:
        """Record all that can be recorded by now."""
        self._clocks.look(now)
        while self.run in (Run.GOING, Run.PAUSED) and self._record_next(now):
            pass
        self._links.keep_leavers(self.board)
        deadlines = self._run_clocks(now)
        self.attendance.show_clocks(self.history, deadlines, now)
        times = [self._pacing.hold, self._pacing.hold_bots, self._clocks.next_look]
        for deadline in deadlines.values():
            times += deadline.asked, deadline.go_on
        self.deadline = min((time for time in times if now < time < inf), default=None)

    def _record_next(self, now: float) -> bool:
        """Record one entry. False if there is nothing more to do for now."""
        board = self.board
        if self._resignations and board.stage is not Stage.DRAW:
            # A resignation is recorded even in a pause, since its player is waiting to leave.
            self._try(*self._resignations.popitem(), now)
            return True
        paused = self.run is Run.PAUSED and board.stage is not Stage.END
        if paused or now < self._pacing.hold:
            return False
        bots_must_wait = board.stage is Stage.MOVE and now < self._pacing.hold_bots
        for seat, kind in self._words:
            if board.stage is not Stage.DRAW and not (bots_must_wait and seat in board.bots):
                self._try(seat, self._words.pop((seat, kind)), now)
                return True
        if bots_must_wait:  # the stand-in keeps to a bot's pace
            return False
        return self._record_own(now)

    def _record_own(self, now: float) -> bool:
        deadlines = self._run_clocks(now)
        late = [seat for seat, deadline in deadlines.items() if deadline.go_on <= now]
        if late and self.board.stage is Stage.DRAW:  # the draw needs every seat's link
            self.call_off(now, missing=late[0])
            return False
        entry = self.due(deadlines, late)
        if entry is None:
            return False
        for seat in late:
            self._clocks.ran_out(seat, deadlines[seat].then)
        self._commit(*self.signed(entry), now)
        return True

    def due(self, deadlines: dict[int, Deadline], late: list[int]) -> Entry | None:
        board = self.board
        revealed = self._links.by_seat
        dropping = [seat for seat, deadline in deadlines.items() if deadline.then is Outcome.DROP]
        match board.stage:
            case Stage.DRAW if len(revealed) == len(board.names):
                links = tuple(revealed[seat] for seat in board.game.live)
                return Draw(links, self.secret.links[board.shuffle])
            case Stage.DRAW | Stage.OVER:
                return None
            case Stage.END:
                return End(board.game.winners, board.game.scores)
            case Stage.CLOSE if dropping:
                return next((Drop(seat) for seat in dropping if seat in late), None)
            case _:
                return self.dealer.due(self.history, Answers(revealed, late))

    def _try(self, seat: int, message: Submit | Declare, now: float) -> None:
        """Record a seat's move or declaration, or refuse it and change nothing."""
        if isinstance(message, Submit) and message.head != self.history.head:
            return  # it lost a race with another record, which is no one's fault
        try:
            if isinstance(message, Submit):
                signed = self._signed_move(seat, message)
            else:
                signed = self.signed(Aside(seat, message.body, message.signature))
        except IllegalMoveError as error:
            self._refuse(seat, str(error))
        except (InvalidEntry, DecodeError):
            in_turn = seat in self.board.waiting_for
            self._refuse(seat, "That is not a valid move." if in_turn else "It is not your turn.")
        else:
            self._commit(*signed, now)

    def _signed_move(self, seat: int, submit: Submit) -> tuple[bytes, History | None]:
        if self.board.is_move_of(seat):
            self.dealer.vet(self.history, read_act(submit.body), submit.unsealed)
        signed = self.signed(Move(seat, submit.body, submit.signature))
        if submit.unsealed:
            self.dealer.keep(submit.unsealed)
        return signed

    def signed(self, entry: Entry) -> tuple[bytes, History | None]:
        """The record, and the history after it. None if the record shows that a seat cheated."""
        record = sign_record(self.secret.key, self.history.head, entry)
        try:
            return record, apply(self.history, entry, record)
        except SeatCheated:
            return record, None

    def _commit(self, record: bytes, history: History | None, now: float) -> None:
        self._ledger.add(record)
        if history is None:
            self.run = Run.HALTED
            return
        before = self.board
        self.history = history
        board = history.board
        for connection in self.attendance.connections:
            connection.messages.give()  # a record may call for an answer
        self._pacing.recorded(before, board, now)
        if before.shuffle != board.shuffle or before.stage is not board.stage:
            self._links.clear()
        if _step_awaited(before) != _step_awaited(board):
            self._clocks.stop(now)
            self._clocks.start(max(now, self._pacing.hold))
        for news in board.news:
            if isinstance(news, Dealt):
                for seat in board.hand.order:
                    self._deliver(seat)
            elif isinstance(news, Exchanged) and news.count:
                self._deliver(news.seat, skip=1)
            if isinstance(news, Exchanged | Played):
                if news.stand_in:
                    self._clocks.ran_out(news.seat, Outcome.STAND_IN)
                else:
                    self.stirred(news.seat)

    def _hear_link(self, seat: int, reveal: Reveal) -> None:
        board = self.board
        if reveal.shuffle != board.shuffle or seat not in board.waiting_for:
            return  # late or repeated, which does no harm
        if not self.history.is_promised(seat, reveal.link):
            self._refuse(seat, "That is not the link that you promised.")
        elif board.stage in (Stage.DRAW, Stage.SHUFFLE, Stage.CLOSE):
            self._links.add(seat, reveal.link, board)

    def _run_clocks(self, now: float) -> dict[int, Deadline]:
        awaited = self._awaited() if self.run is Run.GOING else {}
        self._clocks.set_cut_off(self.attendance.is_cut_off(self.board), now)
        deadlines = self._clocks.deadlines(self.board, awaited)
        self._clocks.run(deadlines, now)
        return deadlines

    def _awaited(self) -> dict[int, Outcome]:
        """The seats that the next record waits for, each with what follows if it says nothing."""
        board = self.board
        awaited = {}
        for seat in board.waiting_for:
            if seat in self._links.by_seat:
                continue
            if board.stage is Stage.DRAW:
                awaited[seat] = Outcome.CALL_OFF
            elif outcome := self.dealer.if_silent(self.history, seat):
                awaited[seat] = outcome
        for seat in sorted(self.attendance.dropped):
            if self.history.may_drop(seat):
                awaited.setdefault(seat, Outcome.DROP)
        return awaited

    def _deliver(self, seat: int, skip: int = 0) -> None:
        connection = self.attendance.connection_of(seat)
        if connection and self._ledger.is_current(connection.id):
            for slip in self.dealer.slips(self.history, seat)[skip:]:
                self._out.send(Deliver(slip), connection.id)

    def _refuse(self, seat: int, reason: str) -> None:
        if connection := self.attendance.connection_of(seat):
            self._out.send(Refused(reason), connection.id)


def _is_resignation(message: Declare) -> bool:
    try:
        return isinstance(read_declaration(message.body), Resign)
    except DecodeError:
        return False


def _step_awaited(board: Board) -> object:
    """A value that changes when the clocks should start again. Locks are given in turn."""
    locker = board.waiting_for if board.stage is Stage.LOCK else ()
    return board.turn_id, board.stage, locker
