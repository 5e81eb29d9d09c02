"""The audit: the verifier run over whole files, and the files compared."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.board.board import Board, Stage
from fichead_net.board.findings import Altered, Code, Fault, Finding
from fichead_net.board.history import History, Verified
from fichead_net.board.verifier import AFTER_THE_END, STRAY_SLIP, hand_number, step
from fichead_net.transcript.container import Contents
from fichead_net.transcript.entries import Opening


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
    copies: int = 1

    @property
    def opening(self) -> Opening | None:
        return self.verified.opening if self.verified else None

    @property
    def history(self) -> History | None:
        """None if the checks did not get as far as the roster."""
        return self.verified if isinstance(self.verified, History) else None

    @property
    def board(self) -> Board | None:
        return self.history.board if self.history else None

    @property
    def finished(self) -> bool:
        return self.board is not None and self.board.stage is Stage.OVER

    @property
    def findings(self) -> tuple[Finding, ...]:
        noted = self.board.findings if self.board else ()
        if self.faults or self.finished:
            return (*noted, *self.faults)
        text = "The game is unfinished: the file stops before the table's closing record."
        return (*noted, Finding(Code.UNFINISHED, None, None, text))

    @property
    def verdict(self) -> Verdict:
        if self.faults:
            return Verdict.FAILED
        if any(finding.doubt for finding in self.findings):
            return Verdict.UNPROVEN
        return Verdict.FAIR


def audit(contents: Contents, size: int) -> Audit:
    """Check one file of `size` bytes."""
    verified: Verified | None = None
    passed: list[Passed] = []
    holds_a_slip = False  # if so, it must turn out to be evidence against the host
    try:
        for record in contents.items:
            hand = hand_number(verified)
            verified = step(verified, record)
            if verified.count == len(passed):  # only a slip leaves the count as it was
                holds_a_slip = True
            elif holds_a_slip and hand_number(verified) != hand:
                raise Altered(hand, STRAY_SLIP)
            else:
                passed.append(Passed(verified.head, hand))
        checked = Audit(verified, (), passed)
        if checked.finished and size > contents.whole:
            raise Altered(None, AFTER_THE_END)
        if contents.damaged:
            text = f"the file is damaged after record {len(passed)}."
            raise Fault(Code.DAMAGED, hand_number(verified), text)
    except Fault as fault:
        return Audit(verified, (fault.finding,), passed)
    return checked


def compare(audits: Sequence[Audit]) -> Audit:
    """Several copies as one. A copy that stops early agrees with a longer one."""
    table_keys = {one.opening.key for one in audits if one.opening}
    if len(table_keys) > 1:
        raise DifferentGamesError
    faults = [fault for one in audits for fault in one.faults]
    for one, other in combinations(audits, 2):
        if fork := _fork(one, other):
            faults.append(fork)
    longest = max(audits, key=lambda one: len(one.passed))
    return replace(longest, faults=tuple(dict.fromkeys(faults)), copies=len(audits))


def _fork(one: Audit, other: Audit) -> Finding | None:
    """Where two copies part, though the table signed both."""
    for mine, theirs in zip(one.passed, other.passed, strict=False):
        if mine.hash != theirs.hash:
            text = "the host signed two different histories of this game."
            return Fault(Code.TWO_HISTORIES, mine.hand, text).finding
    return None
