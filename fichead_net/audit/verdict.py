"""The audit: the verifier run over whole files, and the files compared."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.board.board import Board, Stage
from fichead_net.board.findings import Altered, Code, Fault, Finding, OnTrust
from fichead_net.board.history import History, Verified
from fichead_net.board.verifier import AFTER_THE_END, STRAY_SLIP, hand_number, open_game, step
from fichead_net.transcript.container import Contents, Tail, wrap
from fichead_net.transcript.entries import Opening
from fichead_net.transcript.records import is_signed_record, record_hash

_CUT_SHORT = Finding(
    Code.CUT_SHORT,
    None,
    None,
    "The file was cut short, as by a power cut or a copy that did not finish.",
)
_UNFINISHED = Finding(
    Code.UNFINISHED,
    None,
    None,
    "The game is unfinished: the file stops before the table's closing record.",
)


class Verdict(StrEnum):
    """What a file shows. protocol/transcript.md says when each is given."""

    FAIR = "fair"
    UNPROVEN = "unproven"
    FAILED = "failed"


class DifferentGamesError(Exception):
    """Files that were given as copies of one game are not."""


class Passed(Struct, frozen=True):
    """A record that passed its checks."""

    hash: bytes
    hand: int | None


class Audit(Struct, frozen=True):
    """All that was learnt from one file, or from several copies together."""

    verified: Verified | None  # as far as the checks passed
    faults: tuple[Finding, ...]
    passed: list[Passed]
    fingerprint: bytes | None  # the last record's hash; in a damaged file, the last sound one's
    cut_short: bool = False
    copies: int = 1

    @property
    def opening(self) -> Opening | None:
        return self.verified.opening if self.verified else None

    @property
    def history(self) -> History | None:
        """The verified game. None if the checks did not get as far as the roster."""
        return self.verified if isinstance(self.verified, History) else None

    @property
    def board(self) -> Board | None:
        return self.history.board if self.history else None

    @property
    def finished(self) -> bool:
        return self.board is not None and self.board.stage is Stage.OVER

    @property
    def has_last_record(self) -> bool:
        """Whether the game was played to its end, or called off."""
        return self.board is not None and self.board.has_ended

    @property
    def was_called_off(self) -> bool:
        return self.has_last_record and not self.finished

    @property
    def findings(self) -> tuple[Finding, ...]:
        found = self.board.findings if self.board else ()
        if self.faults:
            return (*found, *self.faults)
        if self.cut_short:
            found += (_CUT_SHORT,)
        if not self.has_last_record:
            found += (_UNFINISHED,)
        return found

    @property
    def on_trust(self) -> tuple[OnTrust, ...]:
        """What only the host's word supports, once for each seat, hand and kind."""
        return tuple(dict.fromkeys(self.board.on_trust)) if self.board else ()

    @property
    def verdict(self) -> Verdict:
        if self.faults:
            return Verdict.FAILED
        if self.on_trust or any(finding.doubt for finding in self.findings):
            return Verdict.UNPROVEN
        return Verdict.FAIR


def already_checked(history: History) -> Audit:
    """The audit of a game whose every record a seat has verified as it came."""
    return Audit(history, faults=(), passed=[], fingerprint=history.head)


def audit(contents: Contents, size: int) -> Audit:
    """Check one file of `size` bytes."""
    contents = without_a_zeroed_record(contents)
    checked = _check_records(contents.items)
    if checked.faults:
        return checked
    if checked.opening and checked.opening.format != contents.version:
        text = "the file's first line gives another format than its game's, so it is damaged."
        return replace(checked, faults=(Altered(None, text).finding,))
    if contents.ending is Tail.CLEAN:
        return checked
    if checked.has_last_record and contents.ending is not Tail.ZEROS:
        return replace(checked, faults=(Altered(None, AFTER_THE_END).finding,))
    if contents.ending is Tail.DAMAGED:
        text = (
            f"the file is damaged after record {len(checked.passed)}, "
            f"and its last {size - contents.whole} bytes cannot be read."
        )
        fault = Fault(Code.DAMAGED, hand_number(checked.verified), text)
        return replace(checked, faults=(fault.finding,))
    return replace(checked, cut_short=True)


def _check_records(records: Sequence[bytes]) -> Audit:
    verified: Verified | None = None
    passed: list[Passed] = []
    holds_a_slip = False  # if so, it must turn out to be evidence against the host
    for record in records:
        hand = hand_number(verified)
        try:
            after = step(verified, record)
            if holds_a_slip and hand_number(after) != hand:
                raise Altered(hand, STRAY_SLIP)
        except Fault as fault:
            last = record_hash(record) if fault.finding.accuses else _head(verified)
            return Audit(verified, (fault.finding,), passed, last)
        verified = after
        if verified.count == len(passed):  # only a slip leaves the count as it was
            holds_a_slip = True
        else:
            passed.append(Passed(verified.head, hand))
    return Audit(verified, (), passed, _head(verified))


def _head(verified: Verified | None) -> bytes | None:
    return verified.head if verified else None


def compare(audits: Sequence[Audit]) -> Audit:
    """Merge the audits of several copies. A copy that stops early agrees with a longer one."""
    table_keys = {one.opening.key for one in audits if one.opening}
    if len(table_keys) > 1:
        raise DifferentGamesError
    faults = [fault for one in audits for fault in one.faults]
    for one, other in combinations(audits, 2):
        if fork := _fork(one, other):
            faults.append(fork)
    faults.sort(key=lambda fault: not fault.accuses)  # one damaged copy must not bury the evidence
    best = max(audits, key=lambda one: (len(one.passed), not one.cut_short))
    return replace(best, faults=tuple(dict.fromkeys(faults)), copies=len(audits))


def _fork(one: Audit, other: Audit) -> Finding | None:
    """The fault where two copies part, though the table signed both."""
    for mine, theirs in zip(one.passed, other.passed, strict=False):
        if mine.hash != theirs.hash:
            text = "the host signed two different histories of this game."
            return Fault(Code.TWO_HISTORIES, mine.hand, text).finding
    return None


# What a signature's last byte can be, other than zero: Ed25519's S is at most just over 2**252.
_OTHER_LAST_BYTES = [bytes([value]) for value in range(1, 17)]


def without_a_zeroed_record(contents: Contents) -> Contents:
    """The same contents, but with a last record that runs into zeros counted as torn."""
    records = contents.items
    nothing_follows = contents.ending in (Tail.CLEAN, Tail.ZEROS)
    if not (records and nothing_follows and _is_zeroed(records[-1], opening=records[0])):
        return contents
    whole = contents.whole - len(wrap(records[-1]))
    return replace(contents, items=records[:-1], whole=whole, ending=Tail.TORN)


def _is_zeroed(record: bytes, opening: bytes) -> bool:
    if not record.endswith(b"\0"):
        return False
    try:
        key = open_game(opening).opening.key
    except Fault:
        return True  # either this is the opening, or the checks will never reach it
    if is_signed_record(key, record):
        return False
    if record.endswith(b"\0\0"):
        return True
    # One signature in 16 ends in a zero of its own. That must not excuse a change before it.
    return any(is_signed_record(key, record[:-1] + last) for last in _OTHER_LAST_BYTES)
