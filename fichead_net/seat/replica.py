"""A seat's own copy of a game. Nothing enters it unchecked, except as evidence."""

from contextlib import suppress

from fichead_net.board.findings import Altered, Code, Fault
from fichead_net.board.history import History, Opened, Verified
from fichead_net.board.news import Closed
from fichead_net.board.open_deal import as_open
from fichead_net.board.verifier import extend, hand_number, open_game
from fichead_net.effects import AppendRecord, BeginTranscript, Outbox, SyncTranscript
from fichead_net.transcript.records import record_hash
from fichead_net.wire.messages import Welcome


def transcript_name(table_id: bytes, key: bytes | None) -> str:
    return f"{table_id[:4].hex()}-{key[:3].hex() if key else 'watched'}"


class Replica:
    def __init__(self, out: Outbox, certificate: bytes, verified: Verified | None = None) -> None:
        self._out, self._certificate = out, certificate
        self.verified = verified
        self._slips: list[bytes] = []  # my cards in this hand, as the table signed them

    @property
    def history(self) -> History | None:
        return self.verified if isinstance(self.verified, History) else None

    def check(self, welcome: Welcome) -> None:
        """The table's history must extend mine. The records that follow show the rest."""
        history = self.verified
        if history is None or welcome.count > history.count:
            return
        if (welcome.count, welcome.head) != (history.count, history.head):
            raise Fault(
                Code.REWOUND,
                hand_number(history),
                "the table has rewound. It no longer has moves that it showed you, "
                "so the host could be trying for other cards.",
            )

    def begin(self, record: bytes, table_id: bytes | None, key: bytes | None) -> None:
        if record_hash(record) != table_id:
            raise Fault(
                Code.FALSE_WORD, None, "the host sent another game than the one that it named."
            )
        self.verified = self.opened(record)
        self._out.add(
            BeginTranscript(transcript_name(self.verified.table_id, key)), AppendRecord(record)
        )

    def opened(self, record: bytes) -> Opened:
        history = open_game(record)
        if history.opening.certificate != self._certificate:
            raise Fault(
                Code.FALSE_WORD, None, "someone is passing on another table's game as their own."
            )
        return history

    def add(self, before: Verified, record: bytes) -> History:
        try:
            history = extend(before, record)
        except Altered:
            history = None  # kept, it would only make this file look forged
        except Fault:
            self._out.add(*map(AppendRecord, [*self._slips, record]), SyncTranscript())
            raise
        if history is None or history.count == before.count:
            raise Fault(
                Code.FALSE_WORD,
                hand_number(before),
                "the host sent something that is no part of the game.",
            )
        if any(isinstance(news, Closed) for news in history.board.news):
            self._slips = []
        self._out.add(AppendRecord(record))
        self.verified = history
        return history

    def add_slip(self, slip: bytes, seat: int | None) -> None:
        """A slip is sent again after a drop. Mine come in order: those dealt, then those drawn."""
        before = self.history
        if before is None or slip in self._slips:
            return
        with suppress(Altered):
            history = extend(before, slip)
            slips = as_open(history.deal).slips if history.count == before.count else ()
            kinds = [(one.seat, one.drawn) for one in slips]
            if kinds in ([(seat, False)], [(seat, False), (seat, True)]):
                self._slips.append(slip)
                self.verified = history
                return
        raise Fault(
            Code.FALSE_WORD, hand_number(before), "the host dealt you cards that were not due."
        )
