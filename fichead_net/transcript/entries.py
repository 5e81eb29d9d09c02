"""What a record can say. protocol/transcript.md gives the meaning of every field.

These classes are formats 1 and 2. Their tags, fields and limits are in files that people keep, so
none of them may change. A field that may be UNSET is in format 2 alone, and is required there.
"""

from enum import StrEnum
from typing import Annotated, TypeVar

from msgspec import UNSET, Meta, Struct, UnsetType

from fichead_net.rules.game import MAX_PLAYERS
from fichead_net.rules.house import HouseRules
from fichead_net.text import MAX_NAME
from fichead_net.transcript.codec import Count, Decoder, Hash, Signature

T = TypeVar("T")

FORMAT = 2  # of every new game
FORMATS = (1, 2)

SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]
PackNumbers = Annotated[tuple[Annotated[int, Meta(ge=0, lt=52)], ...], Meta(max_length=52)]
Hashes = Annotated[tuple[Hash, ...], Meta(max_length=52)]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]


class Fixed(Struct, frozen=True, forbid_unknown_fields=True):
    """A signed value. Unknown fields are refused, so that nothing signed goes unchecked."""


class DealKind(StrEnum):
    """Who knows the deck: the table, or no one."""

    OPEN = "open"
    BLIND = "blind"


# What a seat signs under the table id to join the roster.


class Commit(Fixed, frozen=True):
    """A seat's name and key, and its promise of a link for every shuffle."""

    name: Name
    key: Hash
    tip: Hash
    bot: bool
    hosted: bool | UnsetType = UNSET  # a bot, or a guest whose seat the host's computer runs


class SignedCommit(Fixed, frozen=True):
    """An encoded Commit, signed by the key inside it."""

    body: bytes
    signature: Signature


# Acts: what a seat signs on its turn, over the hash of the record before.


class Discard(Fixed, frozen=True, tag="discard"):
    """Open deal: how many cards are swapped. Which they are stays sealed until the close."""

    count: Count
    seal: Hash
    timed_out: bool | UnsetType = UNSET  # whether the stand-in chose the move


class Lay(Fixed, frozen=True, tag="play"):
    """Open deal: cards played to a trick."""

    cards: PackNumbers
    timed_out: bool | UnsetType = UNSET


class Lock(Fixed, frozen=True, tag="lock"):
    """Blind deal: the pack, as this seat passes it on."""

    points: Hashes


class BlindDiscard(Fixed, frozen=True, tag="blind-discard"):
    """Blind deal: the places that are swapped. `timed_out` if the stand-in chose them."""

    places: PackNumbers
    timed_out: bool


class BlindLay(Fixed, frozen=True, tag="blind-play"):
    """Blind deal: places played to a trick, with the seat's own keys, which reveal the cards."""

    places: PackNumbers
    keys: Hashes
    timed_out: bool


class Challenge(Fixed, frozen=True, tag="challenge"):
    """Blind deal: a seat says that its cards unlock wrongly, which ends the hand for checking.

    Though out of turn, it is signed over the head, so that it cannot be moved to a sound deal.
    """


Act = Discard | Lay | Lock | BlindDiscard | BlindLay | Challenge

# Declarations: what a seat signs out of turn, under the table id.


class Resign(Fixed, frozen=True, tag="resign"):
    """The seat leaves the game when this hand closes."""


class Keys(Fixed, frozen=True, tag="keys"):
    """Blind deal: a seat's keys to places that are being dealt to others."""

    shuffle: Count
    step: Count
    places: PackNumbers
    keys: Hashes


Declaration = Resign | Keys

# Entries: what the table signs.


class PreviousGame(Fixed, frozen=True):
    """How the evening's last game stood when it ended, or was called off."""

    table_id: Hash
    count: Count  # of its records
    head: Hash


class Opening(Fixed, frozen=True, tag="opening"):
    """The terms, with the table's key and chain tip. This record's hash is the table id."""

    format: Count
    deal: DealKind
    rules: HouseRules
    turn_ms: Count
    key: Hash
    tip: Hash
    certificate: Hash  # a table keeps one from opening to closing, so it also names the evening
    number: Annotated[int, Meta(ge=1, le=2**31)] | UnsetType = UNSET  # within the evening
    previous: PreviousGame | UnsetType | None = UNSET


class Roster(Fixed, frozen=True, tag="roster"):
    """Who plays, by seat."""

    commits: tuple[SignedCommit, ...]
    people: tuple[Count, ...] | UnsetType = UNSET  # ids that last the evening, whatever the name


class Draw(Fixed, frozen=True, tag="draw"):
    """Everyone's first link, which settles the first dealer."""

    links: Hashes
    link: Hash


class Shuffle(Fixed, frozen=True, tag="shuffle"):
    """Open deal: the seats' links for one hand. None for a seat that is out, or gave none."""

    links: tuple[Hash | None, ...]


class Move(Fixed, frozen=True, tag="move"):
    """An encoded Act, signed by its seat."""

    seat: SeatNumber
    body: bytes
    signature: Signature


class Aside(Fixed, frozen=True, tag="aside"):
    """An encoded Declaration, signed by its seat."""

    seat: SeatNumber
    body: bytes
    signature: Signature


class StandIn(Fixed, frozen=True, tag="stand-in"):
    """The table acts for a seat, which signs nothing. In a blind deal, only for a held one."""

    seat: SeatNumber
    act: Act | Keys


class Drop(Fixed, frozen=True, tag="drop"):
    """The table puts out a seat that it says was away for the whole hand."""

    seat: SeatNumber


class Forfeit(Fixed, frozen=True, tag="forfeit"):
    """Blind deal, format 1: the table puts out a seat that it says did not answer."""

    seat: SeatNumber


class Hold(Fixed, frozen=True, tag="hold"):
    """Blind deal: the table will play a seat that it says is away, until that seat locks again."""

    seat: SeatNumber


class Fold(Fixed, frozen=True, tag="fold"):
    """Blind deal: the hand ends, at the cost of a seat that the table says did not answer."""

    seat: SeatNumber


class CallOff(Fixed, frozen=True, tag="call-off"):
    """The game ends with no winner. Nothing follows it."""

    missing: SeatNumber | None  # whose link for the draw never came; None if the host chose to


class Unsealed(Fixed, frozen=True):
    """What a discard's seal was made from."""

    cards: PackNumbers
    salt: Hash


class Close(Fixed, frozen=True, tag="close"):
    """Open deal: the table's link and the discards, with which anyone can check the hand."""

    link: Hash
    discards: tuple[Unsealed, ...]
    scores: tuple[Count, ...]


class BlindClose(Fixed, frozen=True, tag="blind-close"):
    """Blind deal: the seats' links, with which anyone can do every lock again."""

    links: tuple[Hash | None, ...]
    link: Hash | UnsetType = UNSET  # the table's, from which those of held seats are derived


class End(Fixed, frozen=True, tag="end"):
    """The result. Nothing follows it."""

    winners: tuple[SeatNumber, ...]
    scores: tuple[Count, ...]


class Slip(Fixed, frozen=True, tag="slip"):
    """One seat's cards, for its eyes alone. It enters a file only as evidence against the host."""

    seat: SeatNumber
    drawn: bool
    cards: PackNumbers


Entry = (
    Opening
    | Roster
    | Draw
    | Shuffle
    | Move
    | Aside
    | StandIn
    | Drop
    | Forfeit
    | Hold
    | Fold
    | CallOff
    | Close
    | BlindClose
    | End
    | Slip
)

read_commit = Decoder(Commit)
read_act = Decoder[Act](Act)
read_declaration = Decoder[Declaration](Declaration)
read_entry = Decoder[Entry](Entry)

_KINDS_ONLY_IN: dict[type[Fixed], int] = {Forfeit: 1, Hold: 2, Fold: 2, CallOff: 2}
_FIELDS_FROM_2: dict[type[Fixed], tuple[str, ...]] = {
    Commit: ("hosted",),
    Discard: ("timed_out",),
    Lay: ("timed_out",),
    Opening: ("number", "previous"),
    Roster: ("people",),
    BlindClose: ("link",),
}


def is_in_format(signed: Fixed, version: int) -> bool:
    """Whether that format has this kind of value, with just these fields.

    >>> [is_in_format(Lay((0,), timed_out=False), version) for version in FORMATS]
    [False, True]
    """
    kind = type(signed)
    if _KINDS_ONLY_IN.get(kind, version) != version:
        return False
    added = _FIELDS_FROM_2.get(kind, ())
    return all((getattr(signed, name) is UNSET) == (version == 1) for name in added)


def unless_format_1(opening: Opening, value: T) -> T | UnsetType:
    """A value for one of format 2's fields, or UNSET in a game that was saved in format 1."""
    return UNSET if opening.format == 1 else value
