"""The messages. Readers skip fields that they do not know, so later versions can add some."""

from typing import Annotated

from msgspec import Meta, Struct

from fichead_net.rules.game import MAX_PLAYERS
from fichead_net.rules.house import HouseRules
from fichead_net.transcript.codec import Count, Decoder, Hash, Signature
from fichead_net.transcript.entries import DealKind, SeatNumber, SignedCommit, Unsealed

VERSION = 1

Text = Annotated[str, Meta(max_length=1000)]


class Message(Struct, frozen=True):
    pass


# From a guest to the table.


class Hello(Message, frozen=True, tag="hello"):
    version: Count


class Guess(Message, frozen=True, tag="guess"):
    message: bytes


class Join(Message, frozen=True, tag="join"):
    name: str
    watch: bool = False
    proof: bytes = b""
    game: Hash | None = None  # a spectator who returns says what it already holds
    have: Count = 0
    ticket: Hash | None = None  # the same on each connection, so that a dead one is replaced
    bot: str = ""  # its level; believed only of the host's own bots


class Return(Message, frozen=True, tag="return"):
    key: Hash
    signature: Signature
    have: Count


class Sit(Message, frozen=True, tag="sit"):
    commit: SignedCommit


class Reveal(Message, frozen=True, tag="reveal"):
    shuffle: Count
    link: Hash


class Submit(Message, frozen=True, tag="submit"):
    head: Hash
    body: bytes
    signature: Signature
    unsealed: Unsealed | None = None


class Declare(Message, frozen=True, tag="declare"):
    body: bytes
    signature: Signature


class More(Message, frozen=True, tag="more"):
    pass


class Say(Message, frozen=True, tag="say"):
    text: str


class Done(Message, frozen=True, tag="done"):
    pass


Up = Hello | Guess | Join | Return | Sit | Reveal | Submit | Declare | More | Say | Done

# From the table to a guest.


class Greeting(Message, frozen=True, tag="greeting"):
    version: Count
    nonce: bytes = b""
    password: bool = False


class Answer(Message, frozen=True, tag="answer"):
    message: bytes
    proof: Hash


class Unknown(Message, frozen=True, tag="unknown"):
    """No seat here has that key."""


class Welcome(Message, frozen=True, tag="welcome"):
    name: Text
    game: Hash | None  # whose records will follow
    count: Count
    head: Hash | None


class Terms(Struct, frozen=True):
    """What the host has chosen."""

    deal: DealKind = DealKind.OPEN
    rules: HouseRules = ()
    turn_ms: Count = 0
    seats: Count = 0  # start when this many are taken; 0 leaves it to the host
    hints: bool = False

    @property
    def capacity(self) -> int:
        return self.seats or MAX_PLAYERS


class Member(Struct, frozen=True):
    name: Text
    bot: Text
    host: bool
    away: bool
    wins: Count


class Room(Message, frozen=True, tag="room"):
    members: tuple[Member, ...]
    watchers: tuple[Text, ...]
    terms: Terms
    game: Hash | None  # in play or just over; nil in the lobby
    paused: bool


class Offer(Message, frozen=True, tag="offer"):
    opening: bytes


class Records(Message, frozen=True, tag="records"):
    records: tuple[bytes, ...]
    more: bool = False


class Deliver(Message, frozen=True, tag="deliver"):
    slip: bytes


class Countdown(Message, frozen=True, tag="countdown"):
    waits: tuple[tuple[SeatNumber, Count], ...]  # seat, milliseconds


class TimeUp(Message, frozen=True, tag="time-up"):
    head: Hash


class Refused(Message, frozen=True, tag="refused"):
    reason: Text


class Notice(Message, frozen=True, tag="notice"):
    text: Text


class Chat(Message, frozen=True, tag="chat"):
    name: Text
    text: Text


class Goodbye(Message, frozen=True, tag="goodbye"):
    reason: Text
    retry: bool = False


Down = (
    Greeting
    | Answer
    | Unknown
    | Welcome
    | Room
    | Offer
    | Records
    | Deliver
    | Countdown
    | TimeUp
    | Refused
    | Notice
    | Chat
    | Goodbye
)

read_up = Decoder[Up](Up)
read_down = Decoder[Down](Down)
