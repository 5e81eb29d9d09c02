"""A connection that has been let in."""

from fichead_net.effects import ConnectionId
from fichead_net.wire import limits
from fichead_net.wire.limits import Bucket
from fichead_net.wire.messages import Extension, Features, type_name


class Connection:
    """What the client at its far end can read, and how much more it may send just now."""

    def __init__(
        self, number: ConnectionId, features: Features, now: float, *, by_ssh: bool
    ) -> None:
        self.id = number
        self.by_ssh = by_ssh
        self._features = frozenset(features)
        self.messages = Bucket(limits.MESSAGE_RATE, now)
        self.chat = Bucket(limits.CHAT_RATE, now)
        self.changes = Bucket(limits.CHANGE_RATE, now)

    def reads(self, kind: type[Extension]) -> bool:
        return type_name(kind) in self._features
