"""The messages. protocol/wire.md gives the meaning of every field, and states.py their order.

A reader skips fields that it does not know, so an optional field can be added within a version.
An unknown message ends a connection, so a new message needs a new version.
"""

from enum import StrEnum
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from fichead_net.audit.standings import Standing
from fichead_net.rules.game import MAX_PLAYERS
from fichead_net.rules.house import HouseRules
from fichead_net.transcript.codec import Count, Decoder, Hash, Signature
from fichead_net.transcript.entries import DealKind, SeatNumber, SignedCommit, Unsealed
from fichead_net.wire.limits import TIME_TO_RETURN, WAIT_BUDGET

VERSION = 2

Text = Annotated[str, Meta(max_length=1000)]


class Message(Struct, frozen=True):
    """Anything that travels in a frame."""


# From a guest to the table.


class Hello(Message, frozen=True, tag="hello"):
    """The first word on a connection. It is the same in every version."""

    version: Count


class Guess(Message, frozen=True, tag="guess"):
    """The guest's half of the password exchange."""

    message: bytes


class Namesake(StrEnum):
    """What a newcomer says of an absent player who has their name."""

    SAME = "same"  # I am that player
    NEW = "new"
    ASK = "ask"  # tell me if there is one, and I will say


class Join(Message, frozen=True, tag="join"):
    """Asks for a place, as someone who has no seat in a game."""

    name: str
    watch: bool = False
    proof: bytes = b""
    game: Hash | None = None  # a spectator who returns says what it already holds
    have: Count = 0
    ticket: Hash | None = None  # the same on each connection, so that a dead one is replaced
    bot: str = ""  # its level; believed only of the host's own bots
    queue: bool = False  # if there is no seat now, watch and wait for one
    badge: Hash | UnsetType = UNSET  # the same whenever this computer comes to this table
    namesake: Namesake | UnsetType = UNSET  # SAME if left out


class Return(Message, frozen=True, tag="return"):
    """Takes a seat back, by proving its key."""

    key: Hash
    signature: Signature
    have: Count
    unattended: bool = False  # its player is away; believed only of the host's guests
    ticket: Hash | UnsetType = UNSET  # as in Join


class Sit(Message, frozen=True, tag="sit"):
    """Takes up an Offer, with a new key and the tip of a new chain."""

    commit: SignedCommit


class Reveal(Message, frozen=True, tag="reveal"):
    """The seat's link for one shuffle."""

    shuffle: Count
    link: Hash


class Submit(Message, frozen=True, tag="submit"):
    """An act, signed over the record whose hash is `head`."""

    head: Hash
    body: bytes
    signature: Signature
    unsealed: Unsealed | None = None


class Declare(Message, frozen=True, tag="declare"):
    """A declaration, signed under the table id."""

    body: bytes
    signature: Signature


class More(Message, frozen=True, tag="more"):
    """Asks for the next batch of records."""


class Say(Message, frozen=True, tag="say"):
    """A line of chat."""

    text: str


class Done(Message, frozen=True, tag="done"):
    """The seat needs nothing more of this game, and will give nothing more to it."""


class Queue(Message, frozen=True, tag="queue"):
    """Whether the guest wants a seat in the next game, and perhaps whether they are ready."""

    wanted: bool
    ready: bool | UnsetType = UNSET


class Rename(Message, frozen=True, tag="rename"):
    """Asks for another name."""

    name: str


class Nudge(Message, frozen=True, tag="nudge"):
    """Asks the table to remind whoever is on turn."""


class Present(Message, frozen=True, tag="present", omit_defaults=True):
    """A player who was hurried has pressed a key, or one who was made an offer is `deciding`."""

    deciding: bool = False


class Attending(Message, frozen=True, tag="attending", omit_defaults=True):
    """Whether the person is at a seat that the host's computer runs, as in Return.unattended."""

    is_here: bool
    dozing: bool = False  # away, but no game needs them, so they keep their place in line


Up = (
    Hello
    | Guess
    | Join
    | Return
    | Sit
    | Reveal
    | Submit
    | Declare
    | More
    | Say
    | Done
    | Queue
    | Rename
    | Nudge
    | Present
    | Attending
)

# From the table to a guest.


class Greeting(Message, frozen=True, tag="greeting"):
    """The answer to Hello."""

    version: Count
    nonce: bytes = b""
    password: bool = False


class Answer(Message, frozen=True, tag="answer"):
    """The table's half of the password exchange, and its proof that it knows the password."""

    message: bytes
    proof: Hash


class Unknown(Message, frozen=True, tag="unknown", omit_defaults=True):
    """No seat here has that key."""

    called_off: Signature | None = None  # as in CallOff, if that is what became of its game


class Welcome(Message, frozen=True, tag="welcome"):
    """Lets a guest in, and says which game's records will follow."""

    name: Text
    game: Hash | None
    count: Count
    head: Hash | None


class Terms(Struct, frozen=True):
    """What the host has chosen."""

    deal: DealKind = DealKind.BLIND
    rules: HouseRules = ()
    turn_ms: Count = 0
    seats: Count = 0  # start when this many are taken; 0 leaves it to the host
    hints: bool = False
    wait_ms: Count | UnsetType = UNSET

    @property
    def capacity(self) -> int:
        return self.seats or MAX_PLAYERS

    @property
    def wait_budget(self) -> float | None:
        """Seconds in all for each absent player. None if the turn time limits each wait instead.

        >>> Terms().wait_budget, Terms(turn_ms=5000).wait_budget, Terms(wait_ms=9000).wait_budget
        (300.0, None, 9.0)
        """
        if self.wait_ms is not UNSET:
            return self.wait_ms / 1000
        return None if self.turn_ms else WAIT_BUDGET

    @property
    def least_wait(self) -> float:
        """Seconds from losing a player until they may fold or be dropped, whatever is ordered.

        >>> Terms(turn_ms=5000).least_wait, Terms(wait_ms=9000).least_wait
        (60.0, 9.0)
        """
        budget = self.wait_budget
        return TIME_TO_RETURN if budget is None else min(budget, TIME_TO_RETURN)


class Status(StrEnum):
    """What the table has decided about a player."""

    ORDINARY = ""
    HURRIED = "hurried"
    PASSED_OVER = "passed-over"
    DROPPED = "dropped"
    GONE_HOME = "gone-home"


class Member(Struct, frozen=True, omit_defaults=True):
    """Someone with a seat."""

    name: Text
    bot: Text
    host: bool
    away: bool
    wins: Count
    status: Status = Status.ORDINARY


class Ranking(Struct, frozen=True):
    """One person's row in the league, which the host's computer works out from its saved games."""

    name: Text
    games: Count
    wins: Count
    points: Count
    beaten: Annotated[float, Meta(ge=0, le=1)]  # the share of their rivals whom they beat
    climbed: Count = 0  # places, this evening


class Room(Message, frozen=True, tag="room", omit_defaults=True):
    """Who is here, and on what terms. It is sent again whenever any of that changes."""

    members: tuple[Member, ...]
    watchers: tuple[Text, ...]
    terms: Terms
    game: Hash | None  # in play or just over; nil in the lobby
    paused: bool
    queue: tuple[Text, ...] = ()  # those waiting for a seat, the next first
    removed: tuple[Text, ...] = ()
    pace_ms: Count = 0  # the unit of the table's pauses, for a screen's motion to fit
    # The members and watchers whose client is on the host's computer, by how they reach it.
    ssh: tuple[Text, ...] = ()
    phones: tuple[Text, ...] = ()
    standings: tuple[Standing, ...] = ()  # of the evening, the leader first
    screens: tuple[Text, ...] = ()  # the watchers that are table views, and not people
    ready: tuple[Text, ...] | UnsetType = UNSET  # for the next game; UNSET if no one can say so
    unready: tuple[Text, ...] = ()  # those whom the next game is waiting for
    starts_in_ms: Count | None = None
    league: tuple[Ranking, ...] = ()  # of those who are here, the leader first


class Offer(Message, frozen=True, tag="offer"):
    """A game is about to start, and this is its first record."""

    opening: bytes


class Records(Message, frozen=True, tag="records"):
    """The next records of the game."""

    records: tuple[bytes, ...]
    more: bool = False


class Deliver(Message, frozen=True, tag="deliver"):
    """The seat's own cards, in an open deal."""

    slip: bytes


class Outcome(StrEnum):
    """What the table does when its wait for a seat runs out."""

    CALL_OFF = "call-off"
    STAND_IN = "stand-in"
    NO_LINK = "no-link"
    HOLD = "hold"
    FOLD = "fold"
    FORFEIT = "forfeit"
    DROP = "drop"


class Wait(Struct, frozen=True):
    """One seat that the table is waiting for."""

    seat: SeatNumber
    ms: Count | None  # None while the table will go on only at the host's word
    then: Outcome


class Countdown(Message, frozen=True, tag="countdown", omit_defaults=True):
    """Every clock that is now running."""

    waits: tuple[Wait, ...]
    pause_ms: Count = 0  # until the clocks start; each wait's `ms` includes this


class Refused(Message, frozen=True, tag="refused"):
    """What the seat last sent was not recorded, and nothing changed."""

    reason: Text


class Notice(Message, frozen=True, tag="notice", omit_defaults=True):
    """A sentence for the player, on which no program acts."""

    text: Text
    to_all: bool = False


class Chat(Message, frozen=True, tag="chat"):
    """What someone said."""

    name: Text
    text: Text


class GoodbyeCode(StrEnum):
    """Why a connection was ended."""

    VERSION = "version"
    PROTOCOL = "protocol"
    LIMIT = "limit"
    PASSWORD = "password"
    TOO_FAR = "too-far"
    NAME = "name"
    NAMESAKE = "namesake"  # only ever the answer to Namesake.ASK
    NO_SEAT = "no-seat"
    REPLACED = "replaced"
    REMOVED = "removed"
    CLOSED = "closed"


class Goodbye(Message, frozen=True, tag="goodbye"):
    """The last word on a connection."""

    reason: Text
    code: GoodbyeCode
    retry: bool = False


class Kept(Message, frozen=True, tag="kept"):
    """A leaving seat's link for this shuffle is on the table's disk, so the seat may go."""

    shuffle: Count


class LastCall(Message, frozen=True, tag="last-call"):
    """By the table's clock the seat's time is up, so it asks the seat for the stand-in's move."""

    head: Hash


class Hurry(Message, frozen=True, tag="hurry"):
    """The host has given the seat on turn a last stretch of time."""

    seat: SeatNumber


class Nudged(Message, frozen=True, tag="nudged"):
    """Someone has reminded the seat on turn."""

    by: Text
    seat: SeatNumber


class Renamed(Message, frozen=True, tag="renamed"):
    """The answer to Rename: the guest's name from now on."""

    name: Text


class SignedCallOff(Message, frozen=True, tag="call-off"):
    """The game will never go on. The table's key signs its id, so a seat may delete its secret."""

    signature: Signature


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
    | Refused
    | Notice
    | Chat
    | Goodbye
    | Kept
    | LastCall
    | Hurry
    | Nudged
    | Renamed
    | SignedCallOff
)

read_up = Decoder[Up](Up)
read_down = Decoder[Down](Down)
