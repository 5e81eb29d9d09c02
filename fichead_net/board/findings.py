"""What checking a game can turn up, from a harmless note to a failed check."""

from enum import StrEnum

from msgspec import Struct


class Code(StrEnum):
    """The kind of a finding. Code branches on this, and never on the sentence.

    The values are public: `fichead audit --json` prints them.
    """

    # Worth knowing, and no doubt about any deal.
    STAND_IN = "stand-in"
    RESIGNED = "resigned"
    DROPPED = "dropped"
    VOID = "void"

    # Nothing is known to be wrong, but something cannot be proved.
    MISSING_LINK = "missing-link"
    HELD = "held"
    FOLD = "fold"
    FORFEIT = "forfeit"
    CHALLENGE = "challenge"
    CALLED_OFF = "called-off"
    UNFINISHED = "unfinished"
    CUT_SHORT = "cut-short"

    # A check failed, in a way that anyone who had the file could have caused.
    ALTERED = "altered"
    DAMAGED = "damaged"
    BROKEN_CHAIN = "broken-chain"

    # A check failed, and the table's own signature or word shows it.
    INVALID_RECORD = "invalid-record"
    ILLEGAL_MOVE = "illegal-move"
    TWO_HISTORIES = "two-histories"
    REWOUND = "rewound"
    FALSE_WORD = "false-word"

    # A check failed at a blind close, and a seat's own signature shows it.
    TAMPERED_PACK = "tampered-pack"
    FALSE_KEY = "false-key"
    FALSE_CHALLENGE = "false-challenge"


DOUBTS = frozenset(
    {
        Code.MISSING_LINK,
        Code.HELD,
        Code.FOLD,
        Code.FORFEIT,
        Code.CHALLENGE,
        Code.CALLED_OFF,
        Code.UNFINISHED,
        Code.CUT_SHORT,
    }
)
DAMAGE = frozenset({Code.ALTERED, Code.DAMAGED, Code.BROKEN_CHAIN})
REMARKS = frozenset({Code.STAND_IN, Code.RESIGNED, Code.DROPPED, Code.VOID})


class Finding(Struct, frozen=True):
    """One fact for the audit. `hand` and `seat` are None where none applies."""

    code: Code
    hand: int | None
    seat: int | None
    text: str

    @property
    def doubt(self) -> bool:
        """Whether it leaves its hand unproven."""
        return self.code in DOUBTS

    @property
    def accuses(self) -> bool:
        """Whether it is evidence of cheating: by `seat`, or by the host if that is None."""
        return self.code not in REMARKS | DOUBTS | DAMAGE

    @property
    def in_full(self) -> str:
        """The finding as a sentence.

        An accusation gives the seat, since anyone can take any name.
        """
        if self.accuses and self.seat is not None:
            return f"{self.text} That is whoever held the key of seat {self.seat}."
        return self.text


class Unsigned(StrEnum):
    """What a table can do to a seat without its signature."""

    STAND_IN = "stand-in"
    DROP = "drop"
    HELD = "held"
    FOLD = "fold"
    FORFEIT = "forfeit"


class OnTrust(Struct, frozen=True):
    """A step that only the host's word supports. No record can show that a player was away."""

    seat: int
    hand: int
    what: Unsigned


class Fault(Exception):
    """A check failed. The text names who is to blame, where the records show it."""

    def __init__(self, code: Code, hand: int | None, text: str, seat: int | None = None) -> None:
        where = f"Hand {hand}" if hand else "A check"
        self.finding = Finding(code, hand, seat, f"{where} failed: {text}")
        super().__init__(self.finding.text)


class Altered(Fault):
    """A fault that anyone with the file could have made, so it is evidence against no one."""

    def __init__(self, hand: int | None, text: str) -> None:
        super().__init__(Code.ALTERED, hand, text)


class SeatCheated(Fault):
    """A seat's cheat that the table could not have refused, since it shows only at the close."""


class InvalidEntry(Exception):
    """An entry that no honest table would record. The text completes "the host ...".

    The table meets this before it records, and refuses. Anyone else meets it in a signed record,
    where it becomes a Fault.
    """
