"""How well a holding explains what one rival has been seen to do, in each of the two styles.

What the rules forbid rules a holding out. What a style would not do only makes it less likely.
"""

from collections.abc import Iterator
from math import comb, prod

from msgspec import Struct

from fichead_net.bots.holdings import ranks_cover
from fichead_net.bots.playout import Policies, Policy
from fichead_net.rules.cards import Rank, Ranks, ranks
from fichead_net.rules.hand import Hand

# The weight of a play that a style would not make. The fitted one stands for many kinds of player.
ODD_FOR_THUMB = 0.03
ODD_FOR_FITTED = 0.1
ODD_KEEP = 0.08  # the weight of keeping a card that a style would discard
FORCED_KEEP = 0.6  # unless the stock ran out
IMPOSSIBLE = 1e-9  # not zero, so that the sampler can climb out of a bad start
BELOW_THE_FLOOR = 1e-100  # less than any run of odd plays
MEMORY = 120  # holdings remembered at once for each rival


class Sighting(Struct, frozen=True):
    """A play that a rival was seen to make, and what they faced."""

    play: Ranks
    best: Ranks  # empty if they led
    last: bool  # whether they were the last to play to the trick


class Explanation(Struct, frozen=True, gc=False):
    """What follows if a rival has one holding."""

    likelihood: float  # of what they did, whichever their style
    by_thumb: float  # the chance that they play by the rules of thumb


class Evidence(dict[Ranks, Explanation]):
    """One rival's Explanation for each holding, worked out when first wanted.

    Like Policy it is a dict for speed: the sampler looks one up for nearly every swap.
    """

    def __init__(
        self,
        hand: Hand,
        seat: int,
        policies: Policies,
        impression: float,
        not_discarded: dict[Rank, float],
    ) -> None:
        """`impression` is the chance, before this hand, that they play by the rules of thumb."""
        self._policies = policies
        self._impression = impression
        self._not_discarded = not_discarded
        self._latest_first = list(_sightings(hand, seat))[::-1]
        self._by_unwanted = _exchange_weights(hand, seat)
        self.floor = _floor(self._latest_first)  # they can hold no rank below this

    def __missing__(self, holding: Ranks) -> Explanation:
        if holding[0] < self.floor:
            return Explanation(BELOW_THE_FLOOR, self._impression)
        policies = self._policies
        thumb = self._impression * self._likelihood(holding, policies.by_thumb, ODD_FOR_THUMB)
        fitted = (1 - self._impression) * self._likelihood(holding, policies.fitted, ODD_FOR_FITTED)
        not_discarded = prod([self._not_discarded[rank] for rank in holding])
        if len(self) >= MEMORY:
            self.clear()
        explanation = Explanation(not_discarded * (thumb + fitted), thumb / (thumb + fitted))
        self[holding] = explanation
        return explanation

    def _likelihood(self, holding: Ranks, policy: Policy, odd: float) -> float:
        likelihood = 1.0
        # Go back through the hand, taking up each play again, to see what they chose it from.
        earlier = holding
        for seen in self._latest_first:
            earlier = tuple(sorted(earlier + seen.play))
            usual, _, _ = policy[earlier, seen.best, seen.last]
            if usual != seen.play:
                # Under must-cover, every style covers whenever it can. So this holding could have
                # covered, and a play that did not would have been refused.
                forbidden = policy.must_cover and not ranks_cover(seen.play, seen.best)
                likelihood *= IMPOSSIBLE if forbidden else odd
        if self._by_unwanted:
            unwanted = policy.style.discard(earlier, len(earlier))
            likelihood *= self._by_unwanted[len(unwanted)]
        return likelihood


def _sightings(hand: Hand, seat: int) -> Iterator[Sighting]:
    for trick in hand.tricks_so_far:
        best: Ranks = ()
        for position, play in enumerate(trick.plays, 1):
            played = ranks(play.cards)
            if play.seat == seat:
                yield Sighting(played, best, last=position == len(hand.order))
            if ranks_cover(played, best):
                best = played


def _floor(latest_first: list[Sighting]) -> Rank:
    """The lowest rank that a rival can hold. A play that did not cover was their lowest."""
    for seen in latest_first:
        if not ranks_cover(seen.play, seen.best):
            return seen.play[-1]
    return 0


def _exchange_weights(hand: Hand, seat: int) -> list[float]:
    """How likely a seat's exchange is to leave 0, 1, 2… cards that it would rather not have.

    Empty if the seat has not exchanged.
    """
    stock = hand.stock + sum(exchange.count for exchange in hand.exchanges)
    for exchange in hand.exchanges:
        if exchange.seat == seat:
            odd = FORCED_KEEP if exchange.count == stock else ODD_KEEP
            kept = hand.size - exchange.count
            return [_ways_to_keep(kept, hand.size, bad, odd) for bad in range(hand.size + 1)]
        stock -= exchange.count
    return []


def _ways_to_keep(kept: int, size: int, unwanted: int, odd: float) -> float:
    """Count the ways that `kept` cards of a holding could be the kept ones, the rest being drawn.

    Anything may be drawn, but each unwanted card that was kept makes a way less likely by `odd`.

    >>> _ways_to_keep(kept=1, size=3, unwanted=1, odd=0.5)  # two good cards, and one at half weight
    2.5
    """
    return sum(
        comb(size - unwanted, kept - oddly) * comb(unwanted, oddly) * odd**oddly
        for oddly in range(kept + 1)
    )
