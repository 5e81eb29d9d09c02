"""Tune the `normal` bot's thresholds by self-play, and print the best found.

    python scripts/tune.py --players 2

One threshold is changed at a time, and the change is kept if the changed player takes clearly
fewer points than the others on the same deals.
"""

import argparse
import random
import statistics
from collections.abc import Iterator

from msgspec.structs import asdict, replace

from fichead_net.bots import heuristics
from fichead_net.bots.playout import Policy, answer_with, play_out
from fichead_net.rules.cards import PACK, points, rank

# Roughly how often each size of hand comes up.
SIZES = (3, 4, 4, 5, 5, 6, 6, 7, 7, 7, 7, 7, 8, 8, 9, 9, 10, 10, 10, 10, 10, 11)
BATCH = 2000


def margin(players: list[Policy], deck: list[int], size: int, me: int) -> float:
    """The points that the others take in one hand, on average, less those that `me` takes."""
    count = len(players)
    holdings = [tuple(sorted(deck[at * size : (at + 1) * size])) for at in range(count)]
    stock = deck[count * size :]
    for at, player in enumerate(players):
        gone = heuristics.discard(player.habits, holdings[at], len(stock))
        kept = answer_with(gone, holdings[at], ())[1]
        holdings[at], stock = tuple(sorted([*kept, *stock[: len(gone)]])), stock[len(gone) :]
    last = play_out(players, holdings, 0, (), 0, 0)
    highest = max(last)
    mine = last[me] == highest
    return points(highest[0]) * ((last.count(highest) - mine) / (count - 1) - mine)


def is_better(
    new: heuristics.Habits, old: heuristics.Habits, count: int, rng: random.Random
) -> bool:
    rival, champion = Policy(new, False), Policy(old, False)
    deck = [rank(card) for card in PACK]
    gains = []
    for _ in range(12):
        for _ in range(BATCH):
            rng.shuffle(deck)
            size, me = min(rng.choice(SIZES), len(deck) // count), rng.randrange(count)
            mixed = [rival if at == me else champion for at in range(count)]
            gains.append(margin(mixed, deck, size, me) - margin([champion] * count, deck, size, me))
        mean = statistics.fmean(gains)
        error = (statistics.fmean(gain * gain for gain in gains) / len(gains)) ** 0.5
        if mean <= -error or mean > 2.5 * error:
            return mean > 0
    return False


def neighbours(habits: heuristics.Habits, name: str) -> Iterator[heuristics.Habits]:
    value = asdict(habits)[name]
    for step in (1, -1, 2, -2, 4, -4, 7, -7):
        if 1 <= value + step <= 15:
            yield replace(habits, **{name: value + step})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--seed", type=int, default=22)
    args = parser.parse_args()
    rng, best = random.Random(args.seed), heuristics.habits_for(args.players)
    for _ in range(args.rounds):
        before = best
        for name in asdict(best):
            tries = neighbours(best, name)
            best = next((new for new in tries if is_better(new, best, args.players, rng)), best)
        print(best, flush=True)
        if best == before:
            break


if __name__ == "__main__":
    main()
