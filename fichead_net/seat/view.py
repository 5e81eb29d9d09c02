"""All that a screen or a bot is given, and all that it can do."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, IntEnum, StrEnum, auto
from typing import ClassVar, Literal, Protocol

from msgspec import Struct

from fichead_net.audit.account import Account
from fichead_net.board.board import Board, Stage, TurnId
from fichead_net.board.history import History
from fichead_net.board.news import News
from fichead_net.options import Route
from fichead_net.orders import HostPanel, Invitation, Order
from fichead_net.rules.cards import Cards
from fichead_net.rules.situation import Situation
from fichead_net.text import as_text
from fichead_net.wire.messages import Attending, Chat, Member, Notice, Nudged, Outcome, Room, Say


class Exit(IntEnum):
    """The program's exit codes."""

    DONE = 0
    FAILED = 1
    USAGE = 2
    LOST = 3


class Plan(Enum):
    """What the guest means to do about the next game."""

    PLAY = auto()
    WATCH = auto()
    GO_HOME = auto()  # and is staying only as long as this game needs


class _AtAnyStage(Struct, frozen=True, kw_only=True):
    """What a guest knows of their visit, whatever is on the table."""

    name: str = ""
    connected: bool = False
    plan: Plan = Plan.PLAY
    call_offs: int = 0  # games that I have seen begin here, and never end
    account: Account = Account()  # of the games that I have followed, but for one that is still on
    starts_at: float | None = None  # the next game, on the same clock as the deadlines
    must_agree: bool = False  # to an open deal, before I can be dealt in
    route: Route = Route.NETWORK
    host: HostPanel | None = None  # only ever in the host's own view

    @property
    def run_by_host(self) -> bool:
        """Whether the host's computer holds my cards, so that its checks are not my own."""
        return self.route.is_run_by_host

    @property
    def is_relied_on(self) -> bool:
        """Whether this computer is the table for other people."""
        return self.host is not None and self.host.hosting.online

    def invitation(self, route: Route) -> Invitation | None:
        """The invitation for one way in. None unless I am the host, and it is open."""
        return self.host.invitations.get(route) if self.host else None


class _Untimed(_AtAnyStage, frozen=True):
    """A stage with no signed game, and so with no one for a table to wait for."""

    history: ClassVar[None] = None
    deadlines: ClassVar[Mapping[int, float]] = {}
    awaited: ClassVar[Sequence[int]] = ()
    long_wait: ClassVar[bool] = False


class _WithNoBoard(_Untimed, frozen=True):
    """A stage with no cards."""

    board: ClassVar[None] = None
    seat: ClassVar[None] = None
    situation: ClassVar[None] = None
    turn_id: ClassVar[None] = None
    my_turn: ClassVar[Literal[False]] = False
    playing: ClassVar[Literal[False]] = False
    over: ClassVar[Literal[False]] = False


class Connecting(_WithNoBoard, frozen=True):
    """The table has yet to say who is there."""

    room: ClassVar[None] = None


class InLobby(_WithNoBoard, frozen=True, kw_only=True):
    """I know the room, and follow no game."""

    room: Room


class InGame(_AtAnyStage, frozen=True, kw_only=True):
    """I play or watch a game, which may have ended."""

    room: Room | None  # None for a saved game, until the table has been reached
    board: Board
    history: History  # what proves the board
    seat: int | None
    situation: Situation | None  # my cards, while a hand is in play
    my_turn: bool
    # When each seat's time is up, on the same clock as `now`. Infinite if it is up to the host.
    deadlines: Mapping[int, float]
    clocks_start: float | None  # those deadlines' clocks stand still until then
    outcomes: Mapping[int, Outcome]  # what follows each deadline
    long_wait: bool  # the turn in hand has lasted long enough to be worth a nudge

    @property
    def turn_id(self) -> tuple[bytes, TurnId]:
        """An id that tells this turn from every other, in this game or a rematch."""
        return self.history.table_id, self.board.turn_id

    @property
    def over(self) -> bool:
        return self.board.stage is Stage.OVER

    @property
    def playing(self) -> bool:
        """Whether I am still in a game that is still going."""
        return self.seat is not None and not self.board.game.winners and self.board.is_in(self.seat)

    @property
    def hints(self) -> bool:
        """Whether I may ask the coach. Someone who plays against bots alone always may."""
        people = len(self.board.names) - len(self.board.bots)
        return people == 1 or (self.room is not None and self.room.terms.hints)

    @property
    def awaited(self) -> list[int]:
        """The seats that the table is counting down for, as they are away or do not answer."""
        if not self.connected:
            return []
        outcomes = [(seat, then) for seat, then in self.outcomes.items() if seat != self.seat]
        return [seat for seat, then in outcomes if self.is_away(seat) or then != Outcome.STAND_IN]

    def is_away(self, seat: int) -> bool:
        member = self.member(seat)
        return member is not None and member.away

    def member(self, seat: int) -> Member | None:
        # Not the board's name, which may have been marked to tell look-alikes apart.
        name = as_text(self.history.charter.commits[seat].name)
        members = self.room.members if self.room else ()
        return next((one for one in members if one.name == name), None)


class Practising(_Untimed, frozen=True, kw_only=True):
    """I play one hand with no table: the lesson, or a second try."""

    title: str
    pace: float  # seconds
    board: Board
    seat: int
    situation: Situation | None  # None once the hand has closed

    room: ClassVar[None] = None
    over: ClassVar[Literal[False]] = False
    hints: ClassVar[bool] = True

    @property
    def turn_id(self) -> tuple[bytes, TurnId]:
        return b"", self.board.turn_id

    @property
    def my_turn(self) -> bool:
        return self.situation is not None and self.board.waiting_for == (self.seat,)

    @property
    def playing(self) -> bool:
        return not self.board.game.winners and self.board.is_in(self.seat)

    def member(self, seat: int) -> Member | None:
        return None


BoardView = InGame | Practising
View = Connecting | InLobby | BoardView
"""One moment, as one guest knows it. Each stage can hold only what exists while it lasts.

What a stage lacks is a constant None, so a test such as `if view.history:` also tells the type
checker which stage it is.
"""


# What a seat tells its screen, beside the game's own News and what the table says.


class Seated(Struct, frozen=True):
    """The table has let me in, or taken me back."""

    name: str


class Started(Struct, frozen=True):
    """The roster is signed, or I have come back to it."""


class Disconnected(Struct, frozen=True):
    """The connection is lost, and the seat is trying to come back."""


class LongWait(Struct, frozen=True):
    """A player who is here has been on turn for a long time."""

    seat: int


class Hurried(Struct, frozen=True):
    """The host has given the seat on turn a last stretch of time."""

    seat: int


class CalledOff(Struct, frozen=True):
    """A game that had begun will never end. The View no longer has it."""

    number: int  # counted by this client, from 1
    signed: bool  # whether the host called it off. If not, it never reached the deal
    history: History | None = None  # as far as I have it
    was_saved: bool = False  # by an earlier run, and called off before this one got back to it


class OfferHeld(Struct, frozen=True):
    """An open game is about to start, and waits for me to agree to it."""


class CodeGiven(Struct, frozen=True):
    """The code that takes my seat back, for a guest whose seat the host's computer runs."""

    code: str
    is_new: bool  # whether I am a new guest, who must first be told that I trust the host


class Alarm(StrEnum):
    """What the table did that this client's own clock and memory do not bear out."""

    MOVED_FOR_YOU = "moved-for-you"
    LEFT_OUT = "left-out"
    HOSTS_OWN_SEAT = "hosts-own-seat"
    FALSE_STANDINGS = "false-standings"


class Warned(Struct, frozen=True):
    """A warning about the table. The game goes on."""

    code: Alarm
    text: str


class Cause(Enum):
    """Why a seat stopped, where that is something to act on."""

    OTHER = auto()
    WANTS_PASSWORD = auto()
    NO_SEAT = auto()
    NAMESAKE = auto()  # an absent player has my name, and I must say whether I am them
    BUSY = auto()  # it may well work if tried again
    SEAT_UNKNOWN = auto()  # the table knows nothing of the saved seat that was tried
    CLOSED = auto()  # by the host
    WENT_HOME = auto()
    SOMEONE_ELSE = auto()  # the person at a browser is not the one whose seat it had


class Stopped(Struct, frozen=True):
    """The seat's last event. `reason` is for people, and is empty if nothing need be said."""

    exit: Exit
    reason: str
    cause: Cause = Cause.OTHER

    @property
    def wants_password(self) -> bool:
        return self.cause is Cause.WANTS_PASSWORD


Event = (
    News
    | Seated
    | Started
    | Chat
    | Notice
    | Nudged
    | LongWait
    | Hurried
    | CalledOff
    | OfferHeld
    | Warned
    | CodeGiven
    | Disconnected
    | Stopped
)


class Update(Struct, frozen=True):
    """The outcome of one step: what happened, and how things now stand."""

    view: View
    events: tuple[Event, ...]


# What a screen can ask of its seat.


class SeatRequest(Enum):
    """Something that a player asks of their seat, and that takes no argument."""

    RESIGN = auto()

    GO_HOME = auto()
    SIT = auto()
    STAND = auto()
    READY = auto()  # for the next game
    UNREADY = auto()
    AGREE = auto()  # to an open deal, for the rest of the evening
    NUDGE = auto()
    KEY_PRESSED = auto()  # any key at all, which shows that a hurried player is back


class NewName(Struct, frozen=True):
    """A request to be called something else."""

    name: str


class MoveOnTurn(Struct, frozen=True):
    """A move, and the turn that it answers. It is dropped if that turn has passed."""

    turn: TurnId
    cards: Cards


SeatAction = MoveOnTurn | Say | SeatRequest | NewName | Attending


class Controls(Protocol):
    """How a front end or a bot acts at a table."""

    @property
    def transcript(self) -> str:
        """Where the game is being saved."""

    def send(self, action: SeatAction | Order) -> None:
        """Send an action. What comes of it is in a later Update. Only a host's orders count."""


def host_of(room: Room | None) -> str:
    """The name of the host's own player. Empty if the host only deals."""
    return next((member.name for member in room.members if member.host), "") if room else ""


def guests_by(route: Route, room: Room) -> tuple[str, ...]:
    """The names of those in the room who came by a route that the host's computer runs."""
    return {Route.SSH: room.ssh, Route.PHONE: room.phones}.get(route, ())


LEFT = Stopped(Exit.DONE, "")
Show = Callable[[Update], None]
