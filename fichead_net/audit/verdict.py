"""The audit: the verifier run over whole files, and the files compared."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.audit.board import Board, Fault, Stage
from fichead_net.audit.news import Finding
from fichead_net.audit.verifier import AFTER_THE_END, STRAY_SLIP, step
from fichead_net.transcript.container import Contents


class Verdict(StrEnum):
    FAIR = "fair"
    UNPROVEN = "unproven"
    FAILED = "failed"


class DifferentGamesError(Exception):
    """Files that were given as copies of one game are not."""


class Audit(Struct, frozen=True):
    board: Board | None  # as far as the checks passed
    faults: tuple[Finding, ...]
    chain: list[tuple[bytes, int | None]]  # each good record's hash, and the hand it belongs to
    copies: int = 1

    @property
    def finished(self) -> bool:
        return self.board is not None and self.board.stage is Stage.OVER

    @property
    def findings(self) -> tuple[Finding, ...]:
        noted = self.board.findings if self.board else ()
        if self.faults or self.finished:
            return (*noted, *self.faults)
        text = "The game is unfinished: the file stops before the table's closing record."
        return (*noted, Finding(None, text, doubt=True))

    @property
    def verdict(self) -> Verdict:
        if self.faults:
            return Verdict.FAILED
        return Verdict.UNPROVEN if any(found.doubt for found in self.findings) else Verdict.FAIR


def audit(contents: Contents, size: int) -> Audit:
    """Check one file of `size` bytes."""
    board: Board | None = None
    chain: list[tuple[bytes, int | None]] = []
    accusing = False  # the file holds a slip, which must turn out to be evidence
    try:
        for record in contents.items:
            hand = board.hand_number if board else None
            board = step(board, record)
            if board.count == len(chain):
                accusing = True
            elif accusing and board.hand_number != hand:
                raise Fault(hand, STRAY_SLIP)
            else:
                chain.append((board.head, hand))
        if board and board.stage is Stage.OVER:
            if size > contents.whole:
                raise Fault(None, AFTER_THE_END)
        elif contents.damaged:
            hand = board.hand_number if board else None
            raise Fault(hand, f"the file is damaged after record {len(chain)}.")
    except Fault as fault:
        return Audit(board, (Finding(fault.hand, str(fault)),), chain)
    return Audit(board, (), chain)


def compare(audits: Sequence[Audit]) -> Audit:
    """Several copies as one. A copy that stops early agrees with a longer one."""
    if len({one.board.opening.key for one in audits if one.board}) > 1:
        raise DifferentGamesError
    faults = [fault for one in audits for fault in one.faults]
    for one, other in combinations(audits, 2):
        for (mine, hand), (theirs, _) in zip(one.chain, other.chain, strict=False):
            if mine != theirs:
                fork = Fault(hand, "the host signed two different histories of this game.")
                faults.append(Finding(hand, str(fork)))
                break
    longest = max(audits, key=lambda one: len(one.chain))
    return replace(longest, faults=tuple(dict.fromkeys(faults)), copies=len(audits))
