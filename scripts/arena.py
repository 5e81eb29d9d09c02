"""Play bots against each other on seeded deals, with the seats rotated.

    python scripts/arena.py expert normal                  head to head
    python scripts/arena.py expert normal normal normal    one against three
    python scripts/arena.py expert ismcts                  needs: pip install ".[arena]"

The first player named is measured, until its share of the wins is known to ±3 points at 95%.
Thinking is timed in CPU seconds, so that a busy machine weakens no one.
"""

import argparse
import sys
import time
from collections.abc import Callable, Sequence
from random import Random

from fichead_net.bots.levels import THINK_MS, Level, choose, time_limit
from fichead_net.bots.search import usual_move
from fichead_net.rules.cards import Cards, rank
from fichead_net.rules.game import Game
from fichead_net.rules.hand import Phase
from fichead_net.rules.layout import Layout
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import covers

FEWEST_GAMES = 200
Bot = Callable[[Situation], Cards]


def always_duck(situation: Situation) -> Cards:
    """Play the lowest cards whenever that is allowed."""
    if situation.exchanging or not situation.hand.to_beat:
        return usual_move(situation)
    return situation.legal_plays()[0]


def always_cover(situation: Situation) -> Cards:
    """Keep both ends of the hand, cover with the highest cards, and lead the biggest set."""
    if situation.exchanging:
        middling = [card for card in situation.holding if 5 <= rank(card) <= 10]
        return tuple(middling[: situation.hand.max_discard])
    best, plays = situation.hand.to_beat, situation.legal_plays()
    if not best:
        return max(plays, key=lambda play: (len(play), play))
    return plays[-1] if covers(plays[-1], best) else situation.lowest


STYLES: dict[str, Bot] = {
    "duck": always_duck,
    "cover": always_cover,
    "stand-in": Situation.stand_in_move,
}


class Timed:
    """A bot, and how long it has thought."""

    def __init__(self, name: str, rng: Random, think_ms: int) -> None:
        self.name, self.rng, self.think_ms = name, rng, think_ms
        self.moves, self.thought, self.longest = 0, 0.0, 0.0

    def __call__(self, situation: Situation) -> Cards:
        start = time.process_time()
        move = self.choose(situation, time_limit(time.process_time, self.think_ms))
        took = time.process_time() - start
        self.moves, self.thought = self.moves + 1, self.thought + took
        self.longest = max(self.longest, took)
        return move

    def choose(self, situation: Situation, time_up: Callable[[], bool]) -> Cards:
        if self.name in STYLES:
            return STYLES[self.name](situation)
        if self.name == "ismcts":
            from ismcts import ismcts_move

            return ismcts_move(situation, self.rng, time_up)
        return choose(Level(self.name), situation, self.rng, time_up)


def play_game(bots: Sequence[Bot], deals: Random) -> tuple[int, ...]:
    game = Game.start(len(bots), dealer=0)
    while not game.winners:
        layout = Layout.deal(game, tuple(deals.sample(game.pack, len(game.pack))))
        while layout.hand.phase is not Phase.SHOWDOWN:
            seat = layout.hand.turn
            layout = layout.move(bots[seat](layout.situation(seat)))
        game = game.score(layout.showdown())
    return game.winners


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="+", choices=[*Level, *STYLES, "ismcts"])
    parser.add_argument("--think", type=int, default=THINK_MS, metavar="MS")
    parser.add_argument("--margin", type=float, default=3, metavar="POINTS")
    parser.add_argument("--seed", type=int, default=22)
    args = parser.parse_args()
    if not 2 <= len(args.players) <= 6:
        parser.error("name two to six players")
    rng, seats = Random(args.seed), len(args.players)
    bots = [Timed(name, rng, args.think) for name in args.players]
    games, won, margin = 0, 0.0, 100.0
    while games < FEWEST_GAMES or margin > args.margin:
        for turn in range(seats):  # the same deals, from each seat
            winners = play_game(bots[-turn:] + bots[:-turn], Random(f"{args.seed} {games}"))
            won += (turn in winners) / len(winners)
        games += seats
        share = (won + 2) / (games + 4)  # Agresti and Coull's interval
        margin = 196 * (share * (1 - share) / (games + 4)) ** 0.5
        print(f"\r{games} games: {won / games:.1%} ± {margin:.1f} ", end="", file=sys.stderr)
    print(f"\n{' v '.join(args.players)}: won {won / games:.1%} ± {margin:.1f} of {games} games")
    for bot in bots[:2]:
        mean = 1000 * bot.thought / bot.moves
        print(f"  {bot.name} thought {mean:.0f} ms a move, {1000 * bot.longest:.0f} at most")


if __name__ == "__main__":
    main()
