"""What the host's screen can ask of the table. Orders never cross the network."""

from enum import Enum, auto

from msgspec import Struct

from fichead_net.wire.messages import Terms


class Call(Enum):
    """An order that needs no more said."""

    START = auto()  # after a game, a rematch
    LOBBY = auto()
    PAUSE = auto()  # or carry on
    GO_ON = auto()  # stop waiting for those who are away
    CALL_OFF = auto()


class AddBot(Struct, frozen=True):
    """Seat another bot, in the lobby."""

    level: str


class Remove(Struct, frozen=True):
    """Send someone away for the evening; or, in a game, drop a player who has gone."""

    name: str


class Readmit(Struct, frozen=True):
    """Let someone who was removed join again."""

    name: str


class HurryUp(Struct, frozen=True):
    """Give the player on turn a last stretch of time. With no name, whoever that is."""

    name: str = ""


TableOrder = Call | Remove | Readmit | HurryUp | Terms
Order = TableOrder | AddBot
