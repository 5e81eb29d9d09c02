"""Telling the table whether a host's guest is at their phone, since their seat never goes away."""

from fichead_net.seat.connection import TableLink
from fichead_net.wire.messages import Attending


class Attention:
    """Whether my player is here, and what the table has been told of that."""

    def __init__(self, connection: TableLink) -> None:
        self._connection = connection
        self.is_here = True  # false while their phone sleeps
        self._told = Attending(True)  # on this connection

    @property
    def is_said_to_be_away(self) -> bool:
        return not (self._told.is_here or self._told.dozing)

    def reconnect(self) -> None:
        self._told = Attending(True)

    def report(self, *, is_needed: bool) -> None:
        """Send any change. Someone whom no game needs is only dozing, and keeps their place."""
        dozing = not (self.is_here or is_needed or self.is_said_to_be_away)
        attending = Attending(self.is_here, dozing)
        if attending != self._told:
            self._told = attending
            self._connection.send(attending)
