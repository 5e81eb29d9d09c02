"""The states of a seat's connection to its table. Each carries just what exists while it lasts.

Offline ──connect──▶ Asking ──welcome──▶ CatchingUp ──last batch──▶ Following
   ▲                                                                    │
   └──────────────── from any of them, when it is lost ─────────────────┘

Gone follows any of them, and is final.
"""

from msgspec import Struct

from fichead_net.effects import HangUp, Outbox
from fichead_net.seat.handshake import TABLE, Handshake
from fichead_net.wire.messages import Message


class Offline(Struct):
    """There is no connection. The shell is trying to make one."""


class Asking(Struct):
    """Connected, but not let in yet."""

    handshake: Handshake


class CatchingUp(Struct):
    """Fetching records that were made in my absence. Nothing is answered until the last."""


class Following(Struct):
    """Up to date: each record comes as it is made."""


class Gone(Struct):
    """The seat has stopped."""


ConnectionState = Offline | Asking | CatchingUp | Following | Gone
Inside = CatchingUp | Following


class TableLink:
    """A seat's way to its table, in whichever state it is."""

    def __init__(self, out: Outbox) -> None:
        self._out = out
        self.state: ConnectionState = Offline()

    def send(self, message: Message) -> None:
        self._out.send(message, TABLE)

    def send_if_inside(self, message: Message) -> None:
        if isinstance(self.state, Inside):
            self.send(message)

    def hang_up(self) -> None:
        self.state = Gone()
        self._out.add(HangUp(TABLE))
