"""How a player's deals compare with chance."""

from collections.abc import Sequence
from math import comb

from msgspec import Struct

from fichead_net.board.news import Closed
from fichead_net.rules.cards import ACE, KING, Cards, rank

# Safe to end on, or sure to cover with. In self-play, being dealt any other rank helps far less.
GOOD_RANKS = (2, 3, KING, ACE)


class Luck(Struct, frozen=True):
    good: int
    expected: float
    better_than: float  # the share of deals with fewer good cards, ties counted as half


def luck(hands: Sequence[Closed], seat: int) -> Luck:
    """Exact: each hand's count is hypergeometric, and the hands' counts are added up."""
    good, chances = 0, [1.0]
    for closed in hands:
        deck, dealt = closed.layout.deck, closed.layout.dealt(seat)
        good += _good(dealt)
        total = [0.0] * (len(chances) + len(dealt))
        for count in range(len(dealt) + 1):
            ways = comb(_good(deck), count) * comb(len(deck) - _good(deck), len(dealt) - count)
            for before, chance in enumerate(chances):
                total[before + count] += chance * ways / comb(len(deck), len(dealt))
        chances = total
    expected = sum(count * chance for count, chance in enumerate(chances))
    return Luck(good, expected, sum(chances[:good]) + chances[good] / 2)


def _good(cards: Cards) -> int:
    return sum(rank(card) in GOOD_RANKS for card in cards)
