"""A connection to the table: where it is from, and how much it may send."""

from typing import NamedTuple

from fichead_net.effects import ConnectionId
from fichead_net.options import Route
from fichead_net.wire import limits
from fichead_net.wire.limits import Bucket


class Origin(NamedTuple):
    """Where a connection is from. The shell says so: it is never the client's own word."""

    address: str
    route: Route = Route.NETWORK
    is_near: bool = True  # on this computer, or on a local network


HOME = Origin("", Route.HOME)


class Peer:
    """A connection that has been let in, and how much more it may send just now."""

    def __init__(self, number: ConnectionId, route: Route, now: float, *, unattended: bool) -> None:
        self.id = number
        self.route = route
        self.unattended = unattended  # the host's computer runs it for a guest who is away
        self.messages = Bucket(limits.MESSAGE_RATE, now)
        self.chat = Bucket(limits.CHAT_RATE, now)
        self.changes = Bucket(limits.CHANGE_RATE, now)
