"""What a record can say. protocol/transcript.md gives the meaning of every field."""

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
    OPEN = "open"
    BLIND = "blind"


# What a seat signs under the table id to join the roster.


class Commit(Fixed, frozen=True):
    name: Name
    key: Hash
    tip: Hash
    bot: bool


class SignedCommit(Fixed, frozen=True):
    body: bytes
    signature: Signature


# Acts: what a seat signs on its turn, over the hash of the record before.


class Discard(Fixed, frozen=True, tag="discard"):
    count: Count
    seal: Hash


class Lay(Fixed, frozen=True, tag="play"):
    cards: PackNumbers


class Lock(Fixed, frozen=True, tag="lock"):
    points: Hashes


class BlindDiscard(Fixed, frozen=True, tag="blind-discard"):
    places: PackNumbers
    timed_out: bool


class BlindLay(Fixed, frozen=True, tag="blind-play"):
    places: PackNumbers
    keys: Hashes
    timed_out: bool


class Challenge(Fixed, frozen=True, tag="challenge"):
    """The one act made out of turn. It is tied to a history so that it cannot be moved to a
    sound one, where it would put the blame on the challenger."""


Act = Discard | Lay | Lock | BlindDiscard | BlindLay | Challenge

# Declarations: what a seat signs out of turn, under the table id.


class Resign(Fixed, frozen=True, tag="resign"):
    pass


class Keys(Fixed, frozen=True, tag="keys"):
    shuffle: Count
    step: Count
    places: PackNumbers
    keys: Hashes


Declaration = Resign | Keys

# Entries: what the table signs.


class Opening(Fixed, frozen=True, tag="opening"):
    format: Count
    deal: DealKind
    rules: HouseRules
    turn_ms: Count
    key: Hash
    tip: Hash
    certificate: Hash


class Roster(Fixed, frozen=True, tag="roster"):
    commits: tuple[SignedCommit, ...]


class Draw(Fixed, frozen=True, tag="draw"):
    links: Hashes
    link: Hash


class Shuffle(Fixed, frozen=True, tag="shuffle"):
    links: tuple[Hash | None, ...]


class Move(Fixed, frozen=True, tag="move"):
    seat: SeatNumber
    body: bytes
    signature: Signature


class Aside(Fixed, frozen=True, tag="aside"):
    seat: SeatNumber
    body: bytes
    signature: Signature


class StandIn(Fixed, frozen=True, tag="stand-in"):
    seat: SeatNumber
    act: Discard | Lay


class Drop(Fixed, frozen=True, tag="drop"):
    seat: SeatNumber


class Forfeit(Fixed, frozen=True, tag="forfeit"):
    seat: SeatNumber


class Unsealed(Fixed, frozen=True):
    cards: PackNumbers
    salt: Hash


class Close(Fixed, frozen=True, tag="close"):
    link: Hash
    discards: tuple[Unsealed, ...]
    scores: tuple[Count, ...]


class BlindClose(Fixed, frozen=True, tag="blind-close"):
    links: tuple[Hash | None, ...]


class End(Fixed, frozen=True, tag="end"):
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
