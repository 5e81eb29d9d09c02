"""What a player can do. A typed line, a key and a row of a menu all come down to one of these.

The host's orders (orders.py) and a seat's requests (seat/view.py) are actions as they are.
"""

from collections.abc import Callable
from enum import Enum, auto

from msgspec import Struct

from fichead_net.orders import Order
from fichead_net.rules.cards import Cards
from fichead_net.seat.view import NewName, SeatRequest, View
from fichead_net.wire.messages import Say


class PlayCards(Struct, frozen=True):
    """Play these cards, or in the exchange swap them."""

    cards: Cards


class LocalAction(Enum):
    """An action that the visit carries out itself, and does not just pass to the table."""

    LEAVE = auto()
    HINT = auto()
    REVIEW = auto()
    REMATCH = auto()  # the host starts one, and a guest is ready for one
    NOT_ME = auto()  # this browser is to forget who it has been
    UNPAUSE = auto()
    ONLY_DEAL = auto()  # the host stops playing, and keeps the table open


class Query(Struct, frozen=True):
    """Ask to be told something. It does not reach the table."""

    answer: Callable[[View], list[str]]


class Manual(Enum):
    """Ask for something to read. The full screen has one page for the rules and the commands."""

    RULES = auto()
    COMMANDS = auto()
    INVITATION = auto()  # how phones join


Action = PlayCards | Say | LocalAction | Query | Manual | SeatRequest | NewName | Order
