"""A seat's own copy of a game. Nothing enters it unchecked, except as evidence."""

from contextlib import suppress

from fichead_net.audit.board import Altered, Board, Fault
from fichead_net.audit.news import Closed
from fichead_net.audit.open_deal import as_open
from fichead_net.audit.verifier import step
from fichead_net.effects import Begin, Outbox, Record, Sync
from fichead_net.transcript.records import record_hash
from fichead_net.wire.messages import Welcome


def transcript_name(table_id: bytes, key: bytes | None) -> str:
    return f"{table_id[:4].hex()}-{key[:3].hex() if key else 'watched'}"


class Copy:
    def __init__(self, out: Outbox, certificate: bytes, board: Board | None = None) -> None:
        self._out, self._certificate = out, certificate
        self.board = board
        self._slips: list[bytes] = []  # my cards in this hand, as the table signed them

    def check(self, welcome: Welcome) -> None:
        """The table's history must extend mine. The records that follow show the rest."""
        board = self.board
        if board is None or welcome.count > board.count:
            return
        if (welcome.count, welcome.head) != (board.count, board.head):
            raise Fault(
                board.hand_number,
                "the table has rewound. It no longer has moves that it showed you, "
                "so the host could be trying for other cards.",
            )

    def begin(self, record: bytes, table_id: bytes | None, key: bytes | None) -> None:
        if record_hash(record) != table_id:
            raise Fault(None, "the host sent another game than the one that it named.")
        self.board = self.opened(record)
        self._out.add(Begin(transcript_name(self.board.table_id, key)), Record(record))

    def opened(self, record: bytes) -> Board:
        board = step(None, record)
        if board.opening.certificate != self._certificate:
            raise Fault(None, "someone is passing on another table's game as their own.")
        return board

    def add(self, before: Board, record: bytes) -> Board:
        try:
            board = step(before, record)
        except Altered:
            board = before  # kept, it would only make this file look forged
        except Fault:
            self._out.add(*map(Record, [*self._slips, record]), Sync())
            raise
        if board.count == before.count:
            raise Fault(before.hand_number, "the host sent something that is no part of the game.")
        if any(isinstance(news, Closed) for news in board.news):
            self._slips = []
        self._out.add(Record(record))
        self.board = board
        return board

    def add_slip(self, slip: bytes, seat: int | None) -> None:
        """A slip is sent again after a drop. Mine come in order: those dealt, then those drawn."""
        before = self.board
        if before is None or slip in self._slips:
            return
        with suppress(Altered):
            board = step(before, slip)
            slips = as_open(board.deal).slips if board.count == before.count else ()
            kinds = [(one.seat, one.drawn) for one in slips]
            if kinds in ([(seat, False)], [(seat, False), (seat, True)]):
                self._slips.append(slip)
                self.board = board
                return
        raise Fault(before.hand_number, "the host dealt you cards that were not due.")
