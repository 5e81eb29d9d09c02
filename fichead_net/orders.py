"""The host's orders, and the panel that the host is shown. Neither ever crosses the network."""

from collections.abc import Mapping
from enum import Enum, auto

from msgspec import Struct

from fichead_net.options import Hosting, Route
from fichead_net.wire.messages import Ranking


class HostOrder(Enum):
    """A host's order that takes no argument."""

    START = auto()  # after a game, a rematch
    LOBBY = auto()
    PAUSE = auto()  # or carry on
    GO_ON = auto()  # stop waiting for those who are away
    CALL_OFF = auto()
    CLOSE = auto()  # from the host's view; at the terminal, the host just leaves


class AddBot(Struct, frozen=True):
    """Seat another bot, in the lobby."""

    level: str


class Remove(Struct, frozen=True):
    """Send someone away for the evening; or, in a game, drop a player who has gone."""

    name: str


class DropPlayer(Struct, frozen=True):
    """As Remove, except that it never bars an absent player because their game has just ended."""

    name: str


class LiftBar(Struct, frozen=True):
    """Let someone who was removed join again."""

    name: str


class HurryUp(Struct, frozen=True):
    """Give the player on turn a last stretch of time. With no name, whoever that is."""

    name: str = ""


class GiveSeatBack(Struct, frozen=True):
    """Approve a request to reclaim a guest's seat without its code."""

    name: str = ""  # needed only if more than one seat is being asked for
    number: int | None = None  # of the request that the host was shown; None for the latest


class Refuse(Struct, frozen=True):
    """Turn such a request down."""

    name: str = ""
    number: int | None = None


class Announce(Struct, frozen=True):
    """Tell everyone of something that has happened on the host's computer."""

    text: str


class ListScreens(Struct, frozen=True):
    """Show these table views among those who are watching."""

    names: tuple[str, ...]


class ShowLeague(Struct, frozen=True):
    """Give the table the league. Everyone is shown only the rows of those who are here."""

    rows: tuple[Ranking, ...] = ()  # the leader first
    before: tuple[str, ...] = ()  # each one's `name_key`, in league order before this evening
    companies: frozenset[frozenset[str]] = frozenset()  # each past game's people, by `name_key`


class ChangeOption(Struct, frozen=True):
    """Give one of the host's options a new value. With no value, switch it on or off."""

    field: str
    value: object = None

    def applied_to(self, hosting: Hosting) -> Hosting:
        budget = hosting.terms.wait_budget
        value = not hosting.get(self.field) if self.value is None else self.value
        changed = hosting.changed(self.field, value)
        if budget is not None and changed.terms.wait_budget is None:
            # A turn time alone limits every wait, which no one in a lobby would expect.
            return changed.changed("wait_ms", round(1000 * budget))
        return changed


Showing = Announce | ListScreens | ShowLeague  # orders that the program gives, not the host
TableOrder = HostOrder | Remove | DropPlayer | LiftBar | HurryUp | ChangeOption | Showing
Order = TableOrder | AddBot | GiveSeatBack | Refuse


class Invitation(Struct, frozen=True):
    """What a guest needs in order to come by one route."""

    hosts: tuple[str, ...]  # an address on each network, the likeliest first
    port: int
    password: str  # empty if none is needed
    fingerprint: str = ""  # of the server's key, if it has one

    def __repr__(self) -> str:
        return "Invitation(<private>)"


class SeatClaim(Struct, frozen=True):
    """Someone without the code, who wants the host to give them a guest's seat."""

    name: str
    address: str
    number: int  # which their screen shows, so that the host can tell who is asking


class HostPanel(Struct, frozen=True):
    """What the host's front end is shown, and no one else's."""

    hosting: Hosting
    addresses: tuple[tuple[str, str], ...] = ()  # for friends to type, each with its network
    invitations: Mapping[Route, Invitation] = {}
    claims: tuple[SeatClaim, ...] = ()
