"""Guessing the other hands from what one seat has seen.

A guess is weighed by how well it explains each rival's exchange and plays, which is evidence.py's
job. The same evidence says in which style each rival is likely to play on.

Guesses are drawn by Metropolis sampling. Start from any deal of the unseen cards, and propose
swapping two. Keep the swap if the deal is now likelier, and otherwise with a chance equal to the
ratio of the two likelihoods. In the long run each deal comes up in proportion to its likelihood.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import combinations_with_replacement, count
from math import comb, prod
from random import Random

from msgspec import Struct

from fichead_net.bots import heuristics
from fichead_net.bots.evidence import Evidence
from fichead_net.bots.impressions import STRANGER
from fichead_net.bots.playout import Policy, policies_for
from fichead_net.rules.cards import ACE, Rank, Ranks, ranks, without
from fichead_net.rules.situation import Situation

ODD_DISCARD = 0.15  # the weight of discarding a rank that the rules of thumb would keep
LEAST_NOT_DISCARDED = 0.1  # however many were discarded, any rank may have escaped
WARM_UP_SWEEPS = 12  # a sweep proposes one swap for each card that a rival holds

Guess = list[Ranks]  # a holding for each place
TimeUp = Callable[[], bool]


def never() -> bool:
    """A TimeUp that never says yes."""
    return False


class Rival(Struct, frozen=True):
    """Another live seat, as far as it can be seen."""

    seat: int
    place: int
    held: int  # how many cards
    evidence: Evidence

    @property
    def floor(self) -> Rank:
        """The lowest rank that this rival can hold."""
        return self.evidence.floor


class Belief:
    """What one seat has reason to think about the cards that it cannot see."""

    def __init__(self, situation: Situation, impressions: Mapping[int, float]) -> None:
        """`impressions` are by seat, from earlier hands. A seat that has none is a stranger."""
        hand = situation.hand
        played = tuple(card for play in hand.plays for card in play.cards)
        seen = situation.holding + situation.discarded + played
        self.mine = ranks(situation.holding)
        self.unseen = ranks(without(situation.game.pack, seen))
        self.policies = policies_for(situation)
        habits = heuristics.habits_for(len(hand.order))
        self.not_discarded = _not_discarded(situation, self.unseen, habits)
        rivals = []
        for place, seat in enumerate(hand.order):
            if seat != situation.seat:
                impression = impressions.get(seat, STRANGER)
                evidence = Evidence(hand, seat, self.policies, impression, self.not_discarded)
                rivals.append(Rival(seat, place, hand.held_by(seat), evidence))
        # Those with the least choice come first, and so are dealt to first.
        self.rivals = sorted(rivals, key=lambda rival: -rival.floor)
        # A deal is one list of the unseen cards: each rival's span in turn, then the left-overs.
        self._spans: list[slice] = []
        self._owners: list[int] = []  # for each held card of a deal, its index in `rivals`
        for index, rival in enumerate(self.rivals):
            start = len(self._owners)
            self._spans.append(slice(start, start + rival.held))
            self._owners += [index] * rival.held
        # Sums over the guesses so far, each counted by its weight.
        self._weight = 0.0
        self._by_thumb = {rival.seat: 0.0 for rival in rivals}

    @property
    def impressions(self) -> dict[int, float]:
        """By seat, the chance of playing by the rules of thumb. Empty until there are guesses."""
        if not self._weight:
            return {}
        return {seat: total / self._weight for seat, total in self._by_thumb.items()}

    def every_guess(self) -> Iterator[tuple[Guess, list[Policy], float]]:
        """Each holding and style that a lone rival could have, with its weight."""
        (rival,) = self.rivals
        floor = rival.floor
        copies = Counter(rank for rank in self.unseen if rank >= floor)
        for holding in combinations_with_replacement(sorted(copies), rival.held):
            if ways := prod(comb(copies[rank], holding.count(rank)) for rank in set(holding)):
                guess = [self.mine, self.mine]
                guess[rival.place] = holding
                explanation = rival.evidence[holding]
                weight = ways * explanation.likelihood
                self._tally(guess, weight)
                policies = [self.policies.fitted] * 2
                yield guess, policies.copy(), weight * (1 - explanation.by_thumb)
                policies[rival.place] = self.policies.by_thumb
                yield guess, policies, weight * explanation.by_thumb

    def plain_guess(self, rng: Random) -> Guess:
        """A guess that respects the floors where it can, and weighs nothing else."""
        return self._guess_from(self._first_deal(rng))

    def guesses(self, rng: Random, time_up: TimeUp = never) -> Iterator[tuple[Guess, list[Rank]]]:
        """Guesses until time is up, each with the unseen cards that it leaves over."""
        deal = self._first_deal(rng)
        current = []
        for owner in range(len(self.rivals)):
            if time_up():
                return
            current.append(self._likelihood(owner, deal))
        for sweeps in count(1):
            for here in range(len(self._owners)):
                if time_up():
                    return
                self._propose_a_swap(here, deal, current, rng)
            if sweeps >= WARM_UP_SWEEPS:
                guess = self._guess_from(deal)
                self._tally(guess, weight=1.0)
                yield guess, deal[len(self._owners) :]

    def styles_for(self, guess: Guess, rng: Random) -> list[Policy]:
        """A policy for each place. Mine is the fitted one, and a rival's is drawn by its chance."""
        policies = [self.policies.fitted] * len(guess)
        for rival in self.rivals:
            if rng.random() < rival.evidence[guess[rival.place]].by_thumb:
                policies[rival.place] = self.policies.by_thumb
        return policies

    def _tally(self, guess: Guess, weight: float) -> None:
        self._weight += weight
        for rival in self.rivals:
            self._by_thumb[rival.seat] += weight * rival.evidence[guess[rival.place]].by_thumb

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

    def _propose_a_swap(
        self, here: int, deal: list[Rank], current: list[float], rng: Random
    ) -> None:
        """Propose swapping the held card at `here` with any other.

        `current` has each rival's likelihood in `deal`. Both lists are changed in place.
        """
        owners = self._owners
        there = int(rng.random() * len(deal))
        one = owners[here]
        other = owners[there] if there < len(owners) else None
        if one == other or deal[here] == deal[there]:
            return  # it would change no holding
        deal[here], deal[there] = deal[there], deal[here]
        ones = self._likelihood(one, deal)
        ratio = ones / current[one]
        if other is not None:
            others = self._likelihood(other, deal)
            ratio *= others / current[other]
        if rng.random() < ratio:
            current[one] = ones
            if other is not None:
                current[other] = others
        else:
            deal[here], deal[there] = deal[there], deal[here]

    def _likelihood(self, owner: int, deal: list[Rank]) -> float:
        holding = tuple(sorted(deal[self._spans[owner]]))
        return self.rivals[owner].evidence[holding].likelihood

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
