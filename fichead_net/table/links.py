"""The links that seats have revealed for the step in hand, until a record holds them."""

from collections.abc import Iterable

from fichead_net.board.board import Board, Stage
from fichead_net.effects import Outbox
from fichead_net.table.attendance import Attendance
from fichead_net.table.saved import Revealed, TableJournal
from fichead_net.wire.messages import Kept


class Links:
    """The seats' links for this shuffle. A leaver's is saved, as no one can give it again.

    Anyone else can be asked again, and is spared the wait for the disk.
    """

    def __init__(self, out: Outbox, journal: TableJournal, attendance: Attendance) -> None:
        self._out = out
        self._journal = journal
        self._attendance = attendance
        self.by_seat: dict[int, bytes] = {}
        self._kept: set[int] = set()  # the seats whose links are in the journal

    def restore(self, notes: Iterable[Revealed], board: Board) -> None:
        for note in notes:
            if note.shuffle == board.shuffle and board.stage is Stage.SHUFFLE:
                self.by_seat[note.seat] = note.link
                self._kept.add(note.seat)

    def add(self, seat: int, link: bytes, board: Board) -> None:
        self.by_seat[seat] = link
        if seat in self._kept:  # it has come back, and may have missed being told
            self._say_kept(seat, board)

    def keep_leavers(self, board: Board) -> None:
        if board.stage is not Stage.SHUFFLE:
            return
        for seat in board.leaving:
            if seat in self.by_seat and seat not in self._kept:
                self._journal.write(Revealed(board.shuffle, seat, self.by_seat[seat]))
                self._kept.add(seat)
                self._say_kept(seat, board)

    def clear(self) -> None:
        self.by_seat = {}
        self._kept = set()

    def _say_kept(self, seat: int, board: Board) -> None:
        if connection := self._attendance.connection_of(seat):
            self._out.send(Kept(board.shuffle), connection.id)
