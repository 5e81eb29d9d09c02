"""What the host's screen can ask of the table. Orders never cross the network."""

from enum import Enum, auto

from msgspec import Struct

from fichead_net.wire.messages import Terms


class Call(Enum):
    START = auto()  # after a game, a rematch
    LOBBY = auto()
    PAUSE = auto()  # or carry on


class AddBot(Struct, frozen=True):
    level: str


class Remove(Struct, frozen=True):
    """From the lobby; in a game, drop one who has gone."""

    name: str


TableOrder = Call | Remove | Terms
Order = TableOrder | AddBot
