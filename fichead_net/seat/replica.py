"""A seat's own copy of a game. Nothing enters it unchecked, except as evidence."""

from collections.abc import Iterable

from fichead_net.board.findings import Altered, Code, Fault
from fichead_net.board.history import History, Opened, Verified
from fichead_net.board.news import Closed
from fichead_net.board.open_deal import as_open
from fichead_net.board.verifier import extend, hand_number, open_game
from fichead_net.effects import AppendRecord, BeginTranscript, Outbox, SyncTranscript, WriteJournal
from fichead_net.seat.saved import Slipped
from fichead_net.transcript.codec import encode
from fichead_net.transcript.records import record_hash
from fichead_net.wire.messages import Welcome

JUNK = "the host sent something that is no part of the game."


def transcript_name(table_id: bytes, key: bytes | None) -> str:
    """A seat's name for its file. The key tells apart two players who share a data folder."""
    whose = key[:3].hex() if key else "watched"
    return f"{table_id[:4].hex()}-{whose}"


def check_opening(record: bytes, certificate: bytes) -> Opened:
    """Check that the opening names this connection's certificate, and so no relay's."""
    opened = open_game(record)
    if opened.opening.certificate != certificate:
        raise Fault(
            Code.FALSE_WORD, None, "someone is passing on another table's game as their own."
        )
    return opened


class Replica:
    """The records of one game, each verified and then saved. Its methods raise Fault."""

    def __init__(
        self, out: Outbox, verified: Verified | None = None, slips: Iterable[bytes] = ()
    ) -> None:
        """`verified` and `slips` are what was saved."""
        self._out = out
        self._hold(verified)
        self._slips: list[bytes] = []  # my cards in this hand, as the table signed them
        self._saved_slips = list(slips)  # until the records reach the point where they belong
        self._promised: Welcome | None = None  # a history that the table has said it will send
        self._place_saved_slips()

    @property
    def count(self) -> int:
        return self.verified.count if self.verified else 0

    def expect(self, welcome: Welcome) -> None:
        """Check that the table's history can extend mine. The records that follow show the rest."""
        self._promised = welcome
        mine = self.verified
        if mine and welcome.count <= mine.count and welcome.head != mine.head:
            raise Fault(
                Code.REWOUND,
                hand_number(mine),
                "the table has rewound. It no longer has moves that it showed you, "
                "so the host could be trying for other cards.",
            )

    def check_all_came(self) -> None:
        """Check that I have every record, now that the table says it has sent them all."""
        if self._promised and self.count < self._promised.count:
            raise self._false_word("the host kept back records that it said it had.")

    def begin(self, record: bytes, table_id: bytes, certificate: bytes, key: bytes | None) -> None:
        if record_hash(record) != table_id:
            raise self._false_word("the host sent another game than the one that it named.")
        opened = check_opening(record, certificate)
        self._hold(opened)
        name = transcript_name(table_id, key)
        self._out.add(BeginTranscript(name, opened.opening.format), AppendRecord(record))

    def add(self, before: Verified, record: bytes) -> History:
        try:
            history = extend(before, record)
        except Fault as fault:
            if not fault.finding.accuses:  # not evidence, and saving it would damage my file
                raise self._false_word(JUNK) from None
            evidence = [AppendRecord(signed) for signed in (*self._slips, record)]
            self._out.add(*evidence, SyncTranscript())
            raise
        if history.count == before.count:  # a slip
            raise self._false_word(JUNK)
        self._out.add(AppendRecord(record))
        self._hold(history)
        promised = self._promised
        if promised and promised.count == history.count and promised.head != history.head:
            raise self._false_word("the host sent another history than the one that it named.")
        for news in history.board.news:
            if isinstance(news, Closed):
                self._slips = []
                self._saved_slips = []
        if self._saved_slips:
            self._place_saved_slips()
        return history

    def add_slip(self, slip: bytes, seat: int | None) -> None:
        """Keep a slip, unless I have it already. Mine come in order: those dealt, then drawn."""
        before = self.history
        if before is None or slip in self._slips:
            return
        after = _with_slip(before, slip)
        kinds = [(one.seat, one.drawn) for one in as_open(after.deal).slips] if after else []
        if kinds not in ([(seat, False)], [(seat, False), (seat, True)]):
            raise self._false_word("the host dealt you cards that were not due.")
        self._slips.append(slip)
        self._hold(after)
        self._out.add(WriteJournal(encode(Slipped(slip)), sync=False))

    def _hold(self, verified: Verified | None) -> None:
        self.verified = verified
        self.history = verified if isinstance(verified, History) else None

    def _place_saved_slips(self) -> None:
        for slip in list(self._saved_slips):
            if self.history and (after := _with_slip(self.history, slip)):
                self._saved_slips.remove(slip)
                self._slips.append(slip)
                self._hold(after)

    def _false_word(self, text: str) -> Fault:
        return Fault(Code.FALSE_WORD, hand_number(self.verified), text)


def _with_slip(before: History, slip: bytes) -> History | None:
    """The history with a slip's cards known. None if it is no slip of this hand's."""
    try:
        after = extend(before, slip)
    except Altered:
        return None
    return after if after.count == before.count else None
