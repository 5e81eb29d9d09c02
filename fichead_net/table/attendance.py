"""Which seats of one game are here, which are waited for, and what each is told of its time."""

from math import inf

from fichead_net.board.board import Board, Stage
from fichead_net.board.history import History
from fichead_net.effects import ConnectionId, Outbox
from fichead_net.options import Route
from fichead_net.table.clocks import Clocks, Deadline
from fichead_net.table.connection import Peer
from fichead_net.table.ledger import Ledger
from fichead_net.table.saved import Absent, TableJournal
from fichead_net.wire.limits import HEARTBEAT, SILENCE
from fichead_net.wire.messages import Countdown, LastCall, Outcome, Status, Wait

OVERDUE = SILENCE + HEARTBEAT  # seconds, after which a client's silence is no mere stall


class Attendance:
    """Keeps the clocks in step with who comes and goes, and with what the host decides."""

    def __init__(
        self, out: Outbox, journal: TableJournal, ledger: Ledger, clocks: Clocks, absent: Absent
    ) -> None:
        self._out = out
        self._journal = journal
        self._ledger = ledger
        self._clocks = clocks
        self._connections: dict[int, Peer] = {}  # of the seats that are here
        self._guests_here: set[ConnectionId] = set()  # players and spectators, from the network
        self.dropped = frozenset(absent.dropped)
        self._gone_home = frozenset(absent.gone_home)
        self._shown: dict[int, tuple[float, Outcome]] = {}  # the countdown, as it was last sent
        self._told_time_up: tuple[bytes, ConnectionId, float] | None = None
        for seat in self.dropped | self._gone_home:
            clocks.pass_over(seat)

    @property
    def connections(self) -> list[Peer]:
        return list(self._connections.values())

    def connection_of(self, seat: int) -> Peer | None:
        return self._connections.get(seat)

    def seat_at(self, connection: ConnectionId) -> int | None:
        return next((seat for seat, one in self._connections.items() if one.id == connection), None)

    def status(self, seat: int) -> Status:
        if seat in self._gone_home:
            return Status.GONE_HOME
        if seat in self.dropped:
            return Status.DROPPED
        return self._clocks.status(seat)

    def is_cut_off(self, board: Board) -> bool:
        """Whether the host seems to be offline: no guest is here, and several seats are missed."""
        return not self._guests_here and len(self._clocks.missed(board)) > 1

    def arrived(self, connection: Peer, seat: int | None, board: Board, now: float) -> None:
        """Note an arrival, which undoes a drop not yet recorded. A spectator has no `seat`."""
        attended = not connection.unattended
        if attended and connection.route is not Route.HOME:
            self._guests_here.add(connection.id)
        if seat is None:
            return
        self._connections[seat] = connection
        self._clocks.arrived(seat, board, now, attended=attended)
        if attended:
            self._decide(self.dropped - {seat}, self._gone_home - {seat})

    def left(self, connection: ConnectionId, now: float) -> None:
        self._guests_here.discard(connection)
        seat = self.seat_at(connection)
        if seat is None:
            return
        del self._connections[seat]
        self._clocks.left(seat, now)
        if seat in self._gone_home:
            self._clocks.pass_over(seat)

    def went_home(self, seat: int) -> None:
        self._decide(self.dropped, self._gone_home | {seat})

    def drop(self, seat: int) -> None:
        self._decide(self.dropped | {seat}, self._gone_home)
        self._clocks.pass_over(seat)

    def go_on(self, board: Board) -> list[int]:
        """Stop waiting for those who are away. Gives the seats that were being waited for."""
        seats = self._clocks.missed(board)
        for seat in seats:
            self._clocks.pass_over(seat)
        return seats

    def show_clocks(self, history: History, deadlines: dict[int, Deadline], now: float) -> None:
        """Tell everyone of any change to the countdown, and the seat on turn if its time is up."""
        board = history.board
        shown = {}
        for seat, deadline in deadlines.items():
            can_answer = seat in self._connections and deadline.then is not Outcome.DROP
            if self._clocks.is_starting(seat):
                continue
            if not can_answer or now > deadline.asked + OVERDUE:
                end, then = deadline.go_on, deadline.then
            elif board.stage is Stage.MOVE and not self._clocks.plays_itself_out(seat, board):
                end, then = deadline.asked, Outcome.STAND_IN
            else:  # a client that is here does at once what needs no person
                continue
            if self._clocks.is_worth_showing(end):
                shown[seat] = end, then
        if shown != self._shown:
            self._shown = shown
            self._ledger.broadcast(self.countdown(now))
        on_turn = deadlines.get(board.hand.turn) if board.stage is Stage.MOVE else None
        if on_turn and on_turn.asked <= now < on_turn.go_on:
            self._call_time(board.hand.turn, history.head, on_turn.asked)

    def countdown(self, now: float) -> Countdown:
        waits = (
            Wait(seat, round(1000 * max(0, end - now)) if end < inf else None, then)
            for seat, (end, then) in self._shown.items()
        )
        return Countdown(tuple(waits), round(1000 * self._clocks.until_they_start(now)))

    def _call_time(self, seat: int, head: bytes, time_up: float) -> None:
        """Tell a seat that its time is up, once for each record, connection and deadline."""
        connection = self._connections.get(seat)
        if connection is None or not self._ledger.is_current(connection.id):
            return
        if self._told_time_up != (head, connection.id, time_up):
            self._told_time_up = head, connection.id, time_up
            self._out.send(LastCall(head), connection.id)

    def _decide(self, dropped: frozenset[int], gone_home: frozenset[int]) -> None:
        if dropped != self.dropped or gone_home != self._gone_home:
            self.dropped = dropped
            self._gone_home = gone_home
            self._journal.write(Absent(tuple(sorted(dropped)), tuple(sorted(gone_home))))
