"""Tune the `normal` bot's thresholds by self-play, and print the best found.

    python scripts/tune.py --players 2

One threshold is changed at a time, and the change is kept if the changed player takes clearly
fewer points than the others on the same deals.
"""

import argparse
import statistics
from collections.abc import Iterator
from random import Random

from msgspec.structs import asdict, replace

from fichead_net.bots import heuristics
from fichead_net.bots.heuristics import Habits
from fichead_net.bots.holdings import remainder
from fichead_net.bots.playout import Policy, play_out
from fichead_net.rules.cards import PACK, Rank, Ranks, points, rank

# Roughly how often each size of hand comes up.
SIZES = (3, 4, 4, 5, 5, 6, 6, 7, 7, 7, 7, 7, 8, 8, 9, 9, 10, 10, 10, 10, 10, 11)
BATCH = 2000  # deals between looks at the results
MOST_BATCHES = 12
CLEARLY = 2.5  # standard errors; high, since hundreds of changes are tried and some will be lucky
STEPS = (1, -1, 2, -2, 4, -4, 7, -7)  # the long ones cross stretches where nothing changes
THRESHOLDS = range(1, 16)
ANSWERS_KEPT = 4000


def margin_of(last_cards: list[Ranks], me: int) -> float:
    """The points that the others take in one hand, on average, less those that `me` takes."""
    highest = max(last_cards)
    my_losses = 1 if last_cards[me] == highest else 0
    their_losses = last_cards.count(highest) - my_losses
    return points(highest[0]) * (their_losses / (len(last_cards) - 1) - my_losses)


def margin(policies: list[Policy], deck: list[Rank], size: int, me: int) -> float:
    """Play one hand from this deck, and give the margin of `me`."""
    players = len(policies)
    stock = deck[players * size :]
    holdings = []
    for place, policy in enumerate(policies):
        dealt = tuple(sorted(deck[place * size : (place + 1) * size]))
        discarded = policy.style.discard(dealt, len(stock))
        drawn = stock[: len(discarded)]
        del stock[: len(discarded)]
        holdings.append(tuple(sorted([*remainder(dealt, discarded), *drawn])))
    return margin_of(play_out(policies, holdings), me)


def is_better(new: Habits, old: Habits, players: int, rng: Random) -> bool:
    """Play each deal twice, with and without one player changed, until the result is plain."""
    challenger = Policy(new, must_cover=False, memory=ANSWERS_KEPT)
    champion = Policy(old, must_cover=False, memory=ANSWERS_KEPT)
    unchanged = [champion] * players
    deck = [rank(card) for card in PACK]
    gains = []
    for _ in range(MOST_BATCHES):
        for _ in range(BATCH):
            rng.shuffle(deck)
            size = min(rng.choice(SIZES), len(deck) // players)
            me = rng.randrange(players)
            changed = unchanged.copy()
            changed[me] = challenger
            gains.append(margin(changed, deck, size, me) - margin(unchanged, deck, size, me))
        mean = statistics.fmean(gains)
        error = (statistics.fmean(gain * gain for gain in gains) / len(gains)) ** 0.5
        if mean > CLEARLY * error:
            return True
        if mean <= -error:  # giving up early costs little, so it takes less evidence
            return False
    return False


def neighbours(habits: Habits, name: str) -> Iterator[Habits]:
    """The same habits with one threshold moved, nearest first."""
    value = asdict(habits)[name]
    for step in STEPS:
        if value + step in THRESHOLDS:
            yield replace(habits, **{name: value + step})


def improved(habits: Habits, players: int, rng: Random) -> Habits:
    """One round: each threshold in turn takes its first clearly better neighbour, if any."""
    for name in asdict(habits):
        for new in neighbours(habits, name):
            if is_better(new, habits, players, rng):
                habits = new
                break
    return habits


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--players", type=int, default=2, choices=range(2, 7))
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--seed", type=int, default=22)
    args = parser.parse_args()
    rng = Random(args.seed)
    best = heuristics.habits_for(args.players)
    for _ in range(args.rounds):
        before = best
        best = improved(before, args.players, rng)
        print(best, flush=True)
        if best == before:
            break


if __name__ == "__main__":
    main()
