"""News: the events that a record gives rise to, for front ends and programs to report."""

from msgspec import Struct

from fichead_net.board.findings import Finding
from fichead_net.rules.cards import Cards
from fichead_net.rules.game import DrawRounds, Game
from fichead_net.rules.hand import Hand, Trick
from fichead_net.rules.layout import Layout


class Drew(Struct, frozen=True):
    """The draw has found the first dealer."""

    dealer: int
    rounds: DrawRounds


class Dealt(Struct, frozen=True):
    """Every seat has its cards."""

    hand: Hand


class Exchanged(Struct, frozen=True):
    """A seat has discarded and drawn `count` cards, which may be none."""

    seat: int
    count: int
    stand_in: bool


class Played(Struct, frozen=True):
    """A seat has led or followed."""

    seat: int
    cards: Cards
    stand_in: bool
    trick: Trick  # with this play in it


class TrickWon(Struct, frozen=True):
    """Everyone has played to this trick."""

    trick: Trick


class Closed(Struct, frozen=True):
    """A hand that has been checked, with every card known."""

    layout: Layout  # at the showdown
    moves: tuple[Cards, ...]
    showdown: Trick
    after: Game
    proven: bool
    stood_in: tuple[bool, ...] = ()  # for each move, whether it was the stand-in's

    @property
    def number(self) -> int:
        return self.layout.hand.number

    @property
    def before(self) -> Game:
        return self.layout.game

    @property
    def hand(self) -> Hand:
        return self.layout.hand

    @property
    def put_out(self) -> list[int]:
        return _put_out(self)

    @property
    def cost(self) -> int:
        """The points that each loser scored."""
        loser = self.showdown.best.seat
        return self.after.scores[loser] - self.layout.game.scores[loser]


class Folded(Struct, frozen=True):
    """A hand that ended early because one seat was away. Its hidden cards stay hidden."""

    seat: int
    before: Game
    hand: Hand  # as far as it had got
    after: Game

    @property
    def number(self) -> int:
        return self.hand.number

    @property
    def put_out(self) -> list[int]:
        return _put_out(self)


HandResult = Closed | Folded


def _put_out(result: HandResult) -> list[int]:
    return [seat for seat in result.before.live if seat not in result.after.live]


class Noted(Struct, frozen=True):
    """Something has happened that the audit will mention."""

    finding: Finding


class Ended(Struct, frozen=True):
    """The table has signed the result."""

    game: Game


News = Drew | Dealt | Exchanged | Played | TrickWon | Closed | Folded | Noted | Ended
