"""What a record meant, for those who tell it."""

from msgspec import Struct

from fichead_net.rules.cards import Cards
from fichead_net.rules.game import Draw, Game
from fichead_net.rules.hand import Hand, Trick
from fichead_net.rules.layout import Layout


class Finding(Struct, frozen=True):
    hand: int | None
    text: str
    doubt: bool = False  # whether it leaves the hand unproven


class Drew(Struct, frozen=True):
    dealer: int
    rounds: Draw


class Dealt(Struct, frozen=True):
    hand: Hand


class Exchanged(Struct, frozen=True):
    seat: int
    count: int
    stand_in: bool


class Played(Struct, frozen=True):
    seat: int
    cards: Cards
    stand_in: bool
    trick: Trick  # with this play in it


class TrickWon(Struct, frozen=True):
    trick: Trick


class Closed(Struct, frozen=True):
    """A hand that has been checked, with every card known."""

    layout: Layout  # at the showdown
    moves: tuple[Cards, ...]
    showdown: Trick
    after: Game
    proven: bool

    @property
    def number(self) -> int:
        return self.layout.hand.number


class Noted(Struct, frozen=True):
    finding: Finding


class Ended(Struct, frozen=True):
    game: Game


News = Drew | Dealt | Exchanged | Played | TrickWon | Closed | Noted | Ended
