"""What a record can say. protocol/transcript.md gives the meaning of every field.

These classes are format 1. Their tags, fields and limits are in files that people keep, and an
earlier release calls anything else a failed check, so none of them may change.
"""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from fichead_net.rules.game import MAX_PLAYERS
from fichead_net.rules.house import HouseRules
from fichead_net.text import MAX_NAME
from fichead_net.transcript.codec import Count, Decoder, Hash, Signature

FORMAT = 1

SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]
PackNumbers = Annotated[tuple[Annotated[int, Meta(ge=0, lt=52)], ...], Meta(max_length=52)]
Hashes = Annotated[tuple[Hash, ...], Meta(max_length=52)]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]


class Fixed(Struct, frozen=True, forbid_unknown_fields=True):
    """Signed bytes hold nothing that the verifier passes over."""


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


class SignedCommit(Fixed, frozen=True):
    """An encoded Commit, signed by the key inside it."""

    body: bytes
    signature: Signature


# Acts: what a seat signs on its turn, over the hash of the record before.


class Discard(Fixed, frozen=True, tag="discard"):
    """Open deal: how many cards are swapped. Which they are stays sealed until the close."""

    count: Count
    seal: Hash


class Lay(Fixed, frozen=True, tag="play"):
    """Open deal: cards played to a trick."""

    cards: PackNumbers


class Lock(Fixed, frozen=True, tag="lock"):
    """Blind deal: the pack, as this seat passes it on."""

    points: Hashes


class BlindDiscard(Fixed, frozen=True, tag="blind-discard"):
    """Blind deal: the places that are swapped. `timed_out` if the stand-in chose them."""

    places: PackNumbers
    timed_out: bool


class BlindLay(Fixed, frozen=True, tag="blind-play"):
    """Blind deal: places played to a trick, each with the last key to it."""

    places: PackNumbers
    keys: Hashes
    timed_out: bool


class Challenge(Fixed, frozen=True, tag="challenge"):
    """The one act made out of turn. It is tied to a history so that it cannot be moved to a
    sound one, where it would put the blame on the challenger."""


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


class Opening(Fixed, frozen=True, tag="opening"):
    """The terms, with the table's key and its promise. This record's hash is the table id."""

    format: Count
    deal: DealKind
    rules: HouseRules
    turn_ms: Count
    key: Hash
    tip: Hash
    certificate: Hash


class Roster(Fixed, frozen=True, tag="roster"):
    """Who plays, by seat."""

    commits: tuple[SignedCommit, ...]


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
    """Open deal: the table moves for a seat, which signs nothing."""

    seat: SeatNumber
    act: Discard | Lay


class Drop(Fixed, frozen=True, tag="drop"):
    """Open deal: the table puts out a seat that it says was away for the whole hand."""

    seat: SeatNumber


class Forfeit(Fixed, frozen=True, tag="forfeit"):
    """Blind deal: the table puts out a seat that it says did not answer."""

    seat: SeatNumber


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
    | Close
    | BlindClose
    | End
    | Slip
)

read_commit = Decoder(Commit)
read_act = Decoder[Act](Act)
read_declaration = Decoder[Declaration](Declaration)
read_entry = Decoder[Entry](Entry)
