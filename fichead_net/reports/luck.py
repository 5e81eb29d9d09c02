"""How a player's deals compare with chance."""

from collections.abc import Iterable
from math import comb

from msgspec import Struct

from fichead_net.audit.result import GameResult
from fichead_net.board.board import Board
from fichead_net.board.news import Closed
from fichead_net.rules.cards import ACE, KING, Cards, rank

# Safe to end on, or sure to cover with. In self-play, being dealt any other rank helps far less.
GOOD_RANKS = (2, 3, KING, ACE)
NEGLIGIBLE = 1e-15  # a total with a smaller chance than this is skipped, for speed


class Luck(Struct, frozen=True):
    """The good cards that one seat was dealt in a game, beside what chance would give."""

    good: int
    expected: float
    better_than: float  # the share of deals with fewer good cards, ties counted as half


def luck(hands: Iterable[tuple[Closed, int]]) -> Luck:
    """One player's luck over hands, each with their seat in it. Each count is hypergeometric."""
    good = 0
    chances = [1.0]  # of each total so far, from 0 up
    for closed, seat in hands:
        dealt = closed.layout.dealt(seat)
        good += _good(dealt)
        chances = _sum_of(chances, _chances(closed.layout.deck, len(dealt)))
    expected = sum(count * chance for count, chance in enumerate(chances))
    return Luck(good, expected, better_than=sum(chances[:good]) + chances[good] / 2)


def luck_by_player(games: Iterable[tuple[GameResult, Board | None]]) -> list[tuple[str, Luck]]:
    """Each player who was dealt a hand that was checked. The results are an Account's."""
    hands: dict[tuple[int, str], list[tuple[Closed, int]]] = {}
    for game, board in games:
        for closed in board.closed if board else ():
            for seat in sorted(closed.hand.order):
                player = game.players[seat]
                hands.setdefault((player.person, player.name), []).append((closed, seat))
    return [(name, luck(dealt)) for (_, name), dealt in hands.items()]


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
        if chance > NEGLIGIBLE:
            for other, other_chance in enumerate(second):
                total[one + other] += chance * other_chance
    return total


def _good(cards: Cards) -> int:
    return sum(rank(card) in GOOD_RANKS for card in cards)
