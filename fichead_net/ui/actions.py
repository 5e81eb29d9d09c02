"""What a player can mean. A typed line, a key and a row of a menu all come down to one of these.

The host's orders (orders.py) and a seat's requests (seat/view.py) are intents as they are.
"""

from enum import Enum, auto

from msgspec import Struct

from fichead_net.orders import Order
from fichead_net.rules.cards import Cards
from fichead_net.seat.view import Request


class Refusal(Exception):
    """Something that was not obeyed. The message says why."""


class Move(Struct, frozen=True):
    """Play these cards, or in the exchange swap them."""

    cards: Cards


class Say(Struct, frozen=True):
    """Chat."""

    text: str


class LocalAction(Enum):
    """The things to do that need no more said about them."""

    LEAVE = auto()
    RESIGN = auto()
    HINT = auto()
    REVIEW = auto()
    REMATCH = auto()  # the host starts one, and a guest asks for one
    UNPAUSE = auto()
    ONLY_DEAL = auto()  # the host stops playing, and keeps the table open


class Show(Enum):
    """What a player can ask to be told. None of it reaches the table."""

    HELP = auto()
    RULES = auto()
    HAND = auto()
    TRICK = auto()
    SCORES = auto()
    TABLE = auto()


Action = Move | Say | LocalAction | Show | Request | Order
