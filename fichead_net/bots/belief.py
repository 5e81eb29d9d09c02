"""Guessing the other hands from what one seat has seen.

A guess is weighed by how well it explains each rival's exchange and plays. What the rules forbid
rules a guess out; what the rules of thumb would not do only makes it less likely.

Guesses are drawn by Metropolis sampling. Start from any deal of the unseen cards, and propose
swapping two. Keep the swap if the deal is now likelier, and otherwise with a chance equal to the
ratio of the two likelihoods. In the long run each deal comes up in proportion to its likelihood.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement
from math import comb, prod
from random import Random

from msgspec import Struct

from fichead_net.bots import heuristics
from fichead_net.bots.playout import Policy, ranks_cover
from fichead_net.rules.cards import ACE, Rank, Ranks, ranks, without
from fichead_net.rules.hand import Hand
from fichead_net.rules.situation import Situation

ODD_PLAY = 0.08  # the weight of a play that the rules of thumb would not make
ODD_KEEP = 0.08  # and of keeping a card that they would discard
FORCED_KEEP = 0.6  # unless the stock ran out
ODD_DISCARD = 0.15  # and of discarding a rank that they would keep
LEAST_NOT_DISCARDED = 0.1  # however many were discarded, any rank may have escaped
IMPOSSIBLE = 1e-9  # not zero, so that the sampler can climb out of a bad start
WARM_UP_SWEEPS = 12  # a sweep proposes one swap for each card that a rival holds
MEMORY = 3000  # likelihoods remembered at once for each rival

Guess = list[Ranks]  # a holding for each place


class Sighting(Struct, frozen=True):
    """A play that a rival was seen to make, and what they faced."""

    play: Ranks
    best: Ranks  # empty if they led
    last: bool  # whether they were the last to play to the trick


class Likelihoods(dict[Ranks, float]):
    """How well each holding would explain what one rival has done, worked out when first wanted.

    Like Policy it is a dict for speed: the sampler looks one up for nearly every swap.
    """

    def __init__(
        self, hand: Hand, seat: int, policy: Policy, not_discarded: dict[Rank, float]
    ) -> None:
        self._policy = policy
        self._not_discarded = not_discarded
        self._latest_first = list(_sightings(hand, seat))[::-1]
        self._by_unwanted = _exchange_weights(hand, seat)
        self.floor = _floor(self._latest_first)

    def __missing__(self, holding: Ranks) -> float:
        policy = self._policy
        not_discarded = self._not_discarded
        likelihood = prod([not_discarded[rank] for rank in holding])
        if holding[0] < self.floor:
            likelihood *= IMPOSSIBLE
        # Go back through the hand, taking up each play again, to see what they chose it from.
        earlier = holding
        for seen in self._latest_first:
            earlier = tuple(sorted(earlier + seen.play))
            usual, _, _ = policy[earlier, seen.best, seen.last]
            if usual != seen.play:
                # Under must-cover, the rules of thumb cover whenever they can. So this holding
                # could have covered, and a play that did not would have been refused.
                forbidden = policy.must_cover and not ranks_cover(seen.play, seen.best)
                likelihood *= IMPOSSIBLE if forbidden else ODD_PLAY
        if self._by_unwanted:
            unwanted = heuristics.discard(policy.habits, earlier, len(earlier))
            likelihood *= self._by_unwanted[len(unwanted)]
        if len(self) >= MEMORY:
            self.clear()
        self[holding] = likelihood
        return likelihood


class Rival(Struct, frozen=True):
    """Another live seat, as far as it can be seen."""

    place: int
    held: int  # how many cards
    likelihoods: Likelihoods

    @property
    def floor(self) -> Rank:
        """They can hold no rank below this."""
        return self.likelihoods.floor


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
    """A play that did not cover was its player's lowest, so they have nothing below it."""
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


class Belief:
    """What one seat has reason to think about the cards that it cannot see."""

    def __init__(self, situation: Situation, policy: Policy) -> None:
        """The rivals are expected to play roughly by `policy`."""
        hand = situation.hand
        played = tuple(card for play in hand.plays for card in play.cards)
        seen = situation.holding + situation.discarded + played
        self.mine = ranks(situation.holding)
        self.unseen = ranks(without(situation.game.pack, seen))
        self.not_discarded = _not_discarded(situation, self.unseen, policy.habits)
        rivals = [
            Rival(place, hand.held_by(seat), Likelihoods(hand, seat, policy, self.not_discarded))
            for place, seat in enumerate(hand.order)
            if seat != situation.seat
        ]
        # Those with the least choice come first, and so are dealt to first.
        self.rivals = sorted(rivals, key=lambda rival: -rival.floor)
        # A deal is one list of the unseen cards: each rival's span in turn, then the left-overs.
        self._spans: list[slice] = []
        self._owners: list[int] = []  # for each held card of a deal, its index in `rivals`
        for index, rival in enumerate(self.rivals):
            start = len(self._owners)
            self._spans.append(slice(start, start + rival.held))
            self._owners += [index] * rival.held

    def every_guess(self) -> Iterator[tuple[Guess, float]]:
        """Each holding that a lone rival could have, with its weight."""
        (rival,) = self.rivals
        floor = rival.floor
        copies = Counter(rank for rank in self.unseen if rank >= floor)
        for holding in combinations_with_replacement(sorted(copies), rival.held):
            if ways := prod(comb(copies[rank], holding.count(rank)) for rank in set(holding)):
                guess = [self.mine, self.mine]
                guess[rival.place] = holding
                yield guess, ways * rival.likelihoods[holding]

    def plain_guess(self, rng: Random) -> Guess:
        """A guess that respects the floors where it can, and weighs nothing else."""
        return self._guess_from(self._first_deal(rng))

    def guesses(self, rng: Random) -> Iterator[tuple[Guess, list[Rank]]]:
        """Endless guesses, each with the unseen cards that it leaves over."""
        deal = self._first_deal(rng)
        current = [
            rival.likelihoods[tuple(sorted(deal[span]))]
            for rival, span in zip(self.rivals, self._spans, strict=True)
        ]
        for _ in range(WARM_UP_SWEEPS - 1):
            self._sweep(deal, current, rng)
        while True:
            self._sweep(deal, current, rng)
            yield self._guess_from(deal), deal[len(self._owners) :]

    def _first_deal(self, rng: Random) -> list[Rank]:
        deal: list[Rank] = []
        rest = list(self.unseen)
        for rival in self.rivals:
            rng.shuffle(rest)
            floor = rival.floor
            allowed = [rank for rank in rest if rank >= floor]
            too_low = [rank for rank in rest if rank < floor]
            rest = allowed + too_low
            deal += rest[: rival.held]
            del rest[: rival.held]
        return deal + rest

    def _sweep(self, deal: list[Rank], current: list[float], rng: Random) -> None:
        """Propose a swap for each held card. `current` has each rival's likelihood in `deal`.

        Both lists are changed in place. Much of a search is spent here, hence the local names.
        """
        rivals = self.rivals
        spans = self._spans
        owners = self._owners
        held = len(owners)
        total = len(deal)
        chance = rng.random
        for here, one in enumerate(owners):
            there = int(chance() * total)
            other = owners[there] if there < held else None
            if one == other or deal[here] == deal[there]:
                continue  # it would change no holding
            deal[here], deal[there] = deal[there], deal[here]
            ones = rivals[one].likelihoods[tuple(sorted(deal[spans[one]]))]
            ratio = ones / current[one]
            if other is not None:
                others = rivals[other].likelihoods[tuple(sorted(deal[spans[other]]))]
                ratio *= others / current[other]
            if chance() < ratio:
                current[one] = ones
                if other is not None:
                    current[other] = others
            else:
                deal[here], deal[there] = deal[there], deal[here]

    def _guess_from(self, deal: list[Rank]) -> Guess:
        guess = [self.mine] * (len(self.rivals) + 1)
        for rival, span in zip(self.rivals, self._spans, strict=True):
            guess[rival.place] = tuple(sorted(deal[span]))
        return guess


def _not_discarded(
    situation: Situation, unseen: Ranks, habits: heuristics.Habits
) -> dict[Rank, float]:
    """For each rank, the chance that an unseen card is not among the others' discards.

    Their number is known. It is shared among the unseen cards, mostly to the middling ones.
    """
    discards = sum(one.count for one in situation.hand.exchanges if one.seat != situation.seat)
    dislike = {
        rank: 1.0 if habits.keep_up_to < rank < habits.keep_from else ODD_DISCARD
        for rank in range(2, ACE + 1)
    }
    share = discards / sum(dislike[rank] for rank in unseen)
    return {rank: max(1 - share * amount, LEAST_NOT_DISCARDED) for rank, amount in dislike.items()}
