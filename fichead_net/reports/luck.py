"""How a player's deals compare with chance."""

from collections.abc import Sequence
from math import comb

from msgspec import Struct

from fichead_net.board.news import Closed
from fichead_net.rules.cards import ACE, KING, Cards, rank

# Safe to end on, or sure to cover with. In self-play, being dealt any other rank helps far less.
GOOD_RANKS = (2, 3, KING, ACE)


class Luck(Struct, frozen=True):
    """The good cards that one seat was dealt in a game, beside what chance would give."""

    good: int
    expected: float
    better_than: float  # the share of deals with fewer good cards, ties counted as half


def luck(hands: Sequence[Closed], seat: int) -> Luck:
    """A seat's luck, exactly: each hand's count is hypergeometric, and the counts are added."""
    good = 0
    chances = [1.0]  # of each total so far, from 0 up
    for closed in hands:
        dealt = closed.layout.dealt(seat)
        good += _good(dealt)
        chances = _sum_of(chances, _chances(closed.layout.deck, len(dealt)))
    expected = sum(count * chance for count, chance in enumerate(chances))
    return Luck(good, expected, better_than=sum(chances[:good]) + chances[good] / 2)


def _chances(deck: Cards, size: int) -> list[float]:
    """The chance of each number of good cards, from 0 up, in a hand of `size`."""
    good = _good(deck)
    others = len(deck) - good
    hands = comb(len(deck), size)
    return [comb(good, count) * comb(others, size - count) / hands for count in range(size + 1)]


def _sum_of(first: list[float], second: list[float]) -> list[float]:
    """The chances for the sum of two independent counts, such as the heads on two coins.

    >>> _sum_of([0.5, 0.5], [0.5, 0.5])
    [0.25, 0.5, 0.25]
    """
    total = [0.0] * (len(first) + len(second) - 1)
    for one, chance in enumerate(first):
        for other, other_chance in enumerate(second):
            total[one + other] += chance * other_chance
    return total


def _good(cards: Cards) -> int:
    return sum(rank(card) in GOOD_RANKS for card in cards)
