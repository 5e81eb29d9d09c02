"""What the host's screen can ask of the table. Orders never cross the network."""

from enum import Enum, auto

from msgspec import Struct

from fichead_net.wire.messages import Terms


class HostOrder(Enum):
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


class DropPlayer(Struct, frozen=True):
    """As Remove, except that it never bars an absent player because their game has just ended."""

    name: str


class Readmit(Struct, frozen=True):
    """Let someone who was removed join again."""

    name: str


class HurryUp(Struct, frozen=True):
    """Give the player on turn a last stretch of time. With no name, whoever that is."""

    name: str = ""


class SwitchSsh(Struct, frozen=True):
    """Start taking guests by SSH, or stop."""


class Admit(Struct, frozen=True):
    """Give an SSH guest's seat to whoever is asking for it without the code."""

    name: str = ""  # needed only if more than one seat is being asked for


class SshInvitation(Struct, frozen=True):
    """What the host's screen is given back while SSH guests are on. No one else's has it."""

    commands: tuple[str, ...]  # one for each network, the likeliest first
    password: str  # empty if none is needed
    fingerprint: str  # of the host key
    asking: tuple[str, ...] = ()  # the guests whose seats are being asked for

    def __repr__(self) -> str:
        return "SshInvitation(<private>)"


TableOrder = HostOrder | Remove | DropPlayer | Readmit | HurryUp | Terms
Order = TableOrder | AddBot | SwitchSsh | Admit
