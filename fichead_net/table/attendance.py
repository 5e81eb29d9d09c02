"""Which seats of one game are here, which are waited for, and what each is told of its time."""

from fichead_net.board.board import Board, Stage
from fichead_net.board.history import History
from fichead_net.effects import ConnectionId, Outbox
from fichead_net.table.clocks import Clocks, Deadline, Presence
from fichead_net.table.connection import Connection
from fichead_net.table.ledger import Ledger
from fichead_net.table.saved import Absent, TableJournal
from fichead_net.wire.messages import Countdown, LastCall, Status, TimeUp


class Attendance:
    """Keeps the clocks in step with who comes and goes, and with what the host decides."""

    def __init__(
        self, out: Outbox, journal: TableJournal, ledger: Ledger, clocks: Clocks, absent: Absent
    ) -> None:
        self._out = out
        self._journal = journal
        self._ledger = ledger
        self._clocks = clocks
        self._connections: dict[int, Connection] = {}  # of the seats that are here
        self.dropped = frozenset(absent.dropped)
        self._gone_home = frozenset(absent.gone_home)
        self._shown: dict[int, float] = {}  # the countdown, as it was last sent
        self._told_time_up: tuple[bytes, ConnectionId, float] | None = None
        for seat in self.dropped | self._gone_home:
            clocks.pass_over(seat)

    @property
    def connections(self) -> list[Connection]:
        return list(self._connections.values())

    def connection_of(self, seat: int) -> Connection | None:
        return self._connections.get(seat)

    def seat_at(self, connection: ConnectionId) -> int | None:
        return next((seat for seat, one in self._connections.items() if one.id == connection), None)

    def status(self, seat: int) -> Status:
        if seat in self._gone_home:
            return Status.GONE_HOME
        if seat in self.dropped:
            return Status.DROPPED
        return Status.HURRIED if self._clocks.is_unattended(seat) else Status.ORDINARY

    def arrived(self, seat: int, connection: Connection, board: Board, now: float) -> None:
        """Coming back undoes a drop that has not been recorded yet."""
        self._connections[seat] = connection
        self._clocks.arrived(seat, board, now, takes_last_call=connection.reads(LastCall))
        self._decide(self.dropped - {seat}, self._gone_home - {seat})

    def left(self, seat: int, now: float) -> None:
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
        """Stop waiting for those who are away. Gives the seats that this changes anything for."""
        waited_for = (Presence.AWAY, Presence.STOOD_IN_FOR)
        seats = [seat for seat in board.game.live if self._clocks.presence(seat) in waited_for]
        for seat in seats:
            self._clocks.pass_over(seat)
        return seats

    def show_clocks(self, history: History, deadlines: dict[int, Deadline], now: float) -> None:
        """Tell everyone of any change to the countdown, and the seat on turn if its time is up."""
        board = history.board
        shown = {
            seat: deadline.time_up
            for seat, deadline in deadlines.items()
            # A client that is here does its share of a shuffle at once, so no one need watch.
            if board.stage is Stage.MOVE or seat not in self._connections
            if self._clocks.is_worth_showing(deadline)
        }
        if shown != self._shown:
            self._shown = shown
            self._ledger.broadcast(self.countdown(now))
        on_turn = deadlines.get(board.hand.turn) if board.stage is Stage.MOVE else None
        if on_turn and on_turn.time_up <= now < on_turn.go_on:
            self._call_time(board.hand.turn, history.head, on_turn.time_up)

    def countdown(self, now: float) -> Countdown:
        waits = ((seat, round(1000 * max(0, end - now))) for seat, end in self._shown.items())
        return Countdown(tuple(waits))

    def _call_time(self, seat: int, head: bytes, time_up: float) -> None:
        """Once for each record, connection and deadline."""
        connection = self._connections.get(seat)
        if connection is None or not self._ledger.is_current(connection.id):
            return
        if self._told_time_up != (head, connection.id, time_up):
            self._told_time_up = head, connection.id, time_up
            kind = LastCall if connection.reads(LastCall) else TimeUp
            self._out.send(kind(head), connection.id)

    def _decide(self, dropped: frozenset[int], gone_home: frozenset[int]) -> None:
        if dropped != self.dropped or gone_home != self._gone_home:
            self.dropped = dropped
            self._gone_home = gone_home
            self._journal.write(Absent(tuple(sorted(dropped)), tuple(sorted(gone_home))))
