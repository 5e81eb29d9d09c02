"""All that a screen or a bot is given, and all that it can do."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Protocol

from msgspec import Struct

from fichead_net.board.board import Board, Stage, TurnId
from fichead_net.board.history import History
from fichead_net.board.news import News
from fichead_net.rules.cards import Cards
from fichead_net.rules.situation import Situation
from fichead_net.wire.messages import Chat, Member, Notice, Room
from fichead_net.wire.orders import Order


class Exit(IntEnum):
    DONE = 0
    FAILED = 1
    USAGE = 2
    LOST = 3


class View(Struct, frozen=True):
    name: str = ""
    connected: bool = False
    room: Room | None = None
    board: Board | None = None  # None in the lobby
    seat: int | None = None
    situation: Situation | None = None  # my cards, while a hand is in play
    my_turn: bool = False
    deadlines: Mapping[int, float] = {}  # by seat, on the clock that the seat is handed
    history: History | None = None  # what proves the board; the lesson has none

    @property
    def turn_id(self) -> tuple[bytes, TurnId] | None:
        """Tells this turn from every other, in this game or a rematch."""
        if self.board is None:
            return None
        return (self.history.table_id if self.history else b""), self.board.turn_id

    @property
    def over(self) -> bool:
        return self.board is not None and self.board.stage is Stage.OVER

    @property
    def playing(self) -> bool:
        """Whether I am still in a game that is still going."""
        board = self.board
        if board is None or board.game.winners:
            return False
        return self.seat in board.game.live and self.seat not in board.leaving

    @property
    def hints(self) -> bool:
        people = len(self.board.names) - len(self.board.bots) if self.board else 0
        return people == 1 or (self.room is not None and self.room.terms.hints)

    def member(self, seat: int) -> Member | None:
        if not (self.room and self.board):
            return None
        return next((one for one in self.room.members if one.name == self.board.names[seat]), None)


class Seated(Struct, frozen=True):
    name: str


class Started(Struct, frozen=True):
    """The roster is signed, or I have come back to it."""


class Disconnected(Struct, frozen=True):
    pass


class Stopped(Struct, frozen=True):
    """There will be no more."""

    exit: Exit
    reason: str
    wants_password: bool = False


Event = News | Seated | Started | Chat | Notice | Disconnected | Stopped


class Update(Struct, frozen=True):
    view: View
    events: tuple[Event, ...]


class Controls(Protocol):
    @property
    def transcript(self) -> str:
        """Where the game is being saved."""

    def play(self, turn: tuple[int, int], cards: Cards) -> None:
        """A move for a turn that has passed is dropped, so a doubled key makes one move."""

    def say(self, text: str) -> None: ...

    def resign(self) -> None: ...

    def order(self, order: Order) -> None:
        """Only the host's screen is obeyed."""
