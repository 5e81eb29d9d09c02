"""How a player's deals compare with chance."""

from collections.abc import Iterable, Sequence
from math import comb

from msgspec import Struct

from fichead_net.audit.evening import evening_of
from fichead_net.audit.verdict import Audit
from fichead_net.board.news import Closed
from fichead_net.rules.cards import ACE, KING, Cards, rank
from fichead_net.text import name_key

# Safe to end on, or sure to cover with. In self-play, being dealt any other rank helps far less.
GOOD_RANKS = (2, 3, KING, ACE)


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


def luck_by_player(games: Sequence[Audit]) -> list[tuple[str, Luck]]:
    """Each player who was dealt a hand that was checked, under their latest name."""
    hands: dict[object, list[tuple[Closed, int]]] = {}
    names: dict[object, str] = {}
    histories = [game.history for game in games if game.history]
    is_one_evening = len({evening_of(one.opening) for one in histories}) == 1
    for history in histories:
        board = history.board
        for closed in board.closed:
            for seat in sorted(closed.hand.order):
                has_id = is_one_evening and history.charter.people
                who = history.charter.people[seat] if has_id else name_key(board.names[seat])
                names[who] = board.names[seat]
                hands.setdefault(who, []).append((closed, seat))
    return [(names[who], luck(dealt)) for who, dealt in hands.items()]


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
