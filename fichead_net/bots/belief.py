"""Guessing the other hands from what one seat has seen.

A guess is weighed by how well it explains each rival's exchange and plays. What the rules forbid
rules a guess out; what the rules of thumb would not do only makes it less likely.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement
from math import comb, prod
from operator import ge
from random import Random

from fichead_net.bots import heuristics
from fichead_net.bots.playout import Policy
from fichead_net.rules.cards import ACE, Rank, Ranks, ranks, without
from fichead_net.rules.hand import Hand, Trick
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import covers

ODD_PLAY = 0.08  # the weight of a play that the rules of thumb would not make
ODD_KEEP = 0.08  # and of keeping a card that they would discard
FORCED_KEEP = 0.6  # unless the stock ran out
IMPOSSIBLE = 1e-9  # not zero, so that the sampler can climb out of a bad start
WARM_UP_SWEEPS = 12
MEMORY = 3000  # weights remembered at once for each rival

Guess = list[Ranks]  # a holding for each live seat, in playing order


class Rival(dict[Ranks, float]):
    """The likelihood of each holding that one rival might have, worked out when first wanted."""

    def __init__(self, hand: Hand, seat: int, player: Policy, at_large: dict[Rank, float]) -> None:
        self.place, self.held = hand.order.index(seat), hand.held_by(seat)
        self.player, self.at_large = player, at_large
        self.floor = 0
        self.plays: list[tuple[Ranks, Ranks, bool]] = []  # latest first: play, best, whether last
        for trick in (*hand.tricks, hand.trick) if hand.trick else hand.tricks:
            self._watch(trick, seat, len(hand.order))
        self.by_unwanted = _exchange_weights(hand, seat)

    def _watch(self, trick: Trick, seat: int, players: int) -> None:
        best: tuple[int, ...] = ()
        for turn, play in enumerate(trick.plays):
            covered = not best or covers(play.cards, best)
            if play.seat == seat:
                self.plays.insert(0, (ranks(play.cards), ranks(best), turn == players - 1))
                self.floor = self.floor if covered else ranks(play.cards)[-1]
            best = play.cards if covered else best

    def __missing__(self, holding: Ranks) -> float:
        player, then = self.player, holding
        weight = prod([self.at_large[rank] for rank in holding])
        if holding[0] < self.floor:
            weight *= IMPOSSIBLE
        for play, best, last in self.plays:
            then = tuple(sorted(then + play))
            if player[then, best, last][0] != play:
                ducked = player.must_cover and not all(map(ge, play, best))
                weight *= IMPOSSIBLE if ducked else ODD_PLAY
        if self.by_unwanted:
            weight *= self.by_unwanted[len(heuristics.discard(player.habits, then, len(then)))]
        if len(self) >= MEMORY:
            self.clear()
        self[holding] = weight
        return weight


def _exchange_weights(hand: Hand, seat: int) -> list[float]:
    """How likely a seat's exchange is to leave 0, 1, 2… cards that it would rather not have."""
    stock = hand.stock + sum(exchange.count for exchange in hand.exchanges)
    for exchange in hand.exchanges:
        if exchange.seat == seat:
            odd = FORCED_KEEP if exchange.count == stock else ODD_KEEP
            kept = hand.size - exchange.count
            return [
                sum(
                    comb(hand.size - unwanted, kept - oddly) * comb(unwanted, oddly) * odd**oddly
                    for oddly in range(kept + 1)
                )
                for unwanted in range(hand.size + 1)
            ]
        stock -= exchange.count
    return []


class Belief:
    def __init__(self, situation: Situation, player: Policy) -> None:
        hand = situation.hand
        played = tuple(card for play in hand.plays for card in play.cards)
        seen = situation.holding + situation.discarded + played
        self.unseen = ranks(without(situation.game.pack, seen))
        self.mine = ranks(situation.holding)
        self.seats = len(hand.order)
        self.at_large = self._not_discarded(situation, player.habits)
        others = [seat for seat in hand.order if seat != situation.seat]
        self.rivals = [Rival(hand, seat, player, self.at_large) for seat in others]

    def _not_discarded(self, situation: Situation, habits: heuristics.Habits) -> dict[Rank, float]:
        """For each rank, the chance that an unseen card is not among the others' discards."""
        gone = sum(one.count for one in situation.hand.exchanges if one.seat != situation.seat)
        dislike = {
            rank: 1.0 if habits.keep_up_to < rank < habits.keep_from else 0.15
            for rank in range(2, ACE + 1)
        }
        share = gone / sum(dislike[rank] for rank in self.unseen)
        return {rank: max(1 - share * amount, 0.1) for rank, amount in dislike.items()}

    def every_guess(self) -> Iterator[tuple[Guess, float]]:
        """Each holding that a lone rival could have, with its weight."""
        (rival,) = self.rivals
        copies = Counter(rank for rank in self.unseen if rank >= rival.floor)
        for holding in combinations_with_replacement(sorted(copies), rival.held):
            if ways := prod(comb(copies[rank], holding.count(rank)) for rank in set(holding)):
                guess = [self.mine, self.mine]
                guess[rival.place] = holding
                yield guess, ways * rival[holding]

    def guesses(self, rng: Random) -> Iterator[tuple[Guess, list[Rank]]]:
        """Endless guesses, each with the cards left over. Metropolis sampling, by swaps."""
        cards, spans = self.first_guess(rng)
        owners = [at for at, rival in enumerate(self.rivals) for _ in range(rival.held)]
        held, total, chance = len(owners), len(cards), rng.random
        weights = [
            rival[tuple(sorted(cards[span]))]
            for rival, span in zip(self.rivals, spans, strict=True)
        ]
        sweeps = WARM_UP_SWEEPS
        while True:
            for step in range(held * sweeps):
                here, there = step % held, int(chance() * total)
                one, other = owners[here], owners[there] if there < held else -1
                if one == other or cards[here] == cards[there]:
                    continue
                cards[here], cards[there] = cards[there], cards[here]
                new = self.rivals[one][tuple(sorted(cards[spans[one]]))]
                odds, theirs = new / weights[one], 0.0
                if other >= 0:
                    theirs = self.rivals[other][tuple(sorted(cards[spans[other]]))]
                    odds *= theirs / weights[other]
                if chance() < odds:
                    weights[one] = new
                    if other >= 0:
                        weights[other] = theirs
                else:
                    cards[here], cards[there] = cards[there], cards[here]
            guess = [self.mine] * self.seats
            for rival, span in zip(self.rivals, spans, strict=True):
                guess[rival.place] = tuple(sorted(cards[span]))
            yield guess, cards[held:]
            sweeps = 1

    def first_guess(self, rng: Random) -> tuple[list[Rank], list[slice]]:
        """The rivals' cards end to end and then the rest, and where each rival's lie."""
        self.rivals.sort(key=lambda rival: -rival.floor)
        rest, cards, spans = list(self.unseen), list[Rank](), []
        for rival in self.rivals:
            rng.shuffle(rest)
            rest.sort(key=rival.floor.__gt__)
            spans.append(slice(len(cards), len(cards) + rival.held))
            cards += rest[: rival.held]
            del rest[: rival.held]
        return cards + rest, spans
