"""Play bots against each other on seeded deals, with the seats rotated.

    python scripts/arena.py expert normal                  head to head
    python scripts/arena.py expert normal normal normal    one against three
    python scripts/arena.py expert release-1               against the first release's expert
    python scripts/arena.py expert ismcts                  needs: pip install ".[arena]"

The first player named is measured, until its share of the wins is known to ±3 points at 95%, or
for --games. Ctrl-C stops early, and reports the games so far.
Thinking is timed in CPU seconds, so that a busy machine weakens no one.
"""

import argparse
import math
import statistics
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from random import Random

import click

from fichead_net.api import Turn, play_game
from fichead_net.bots.impressions import Impressions
from fichead_net.bots.levels import THINK_MS, Level, choose, get_ready, time_limit
from fichead_net.bots.search import usual_move
from fichead_net.rules.cards import Cards, codes, from_code, rank
from fichead_net.rules.game import MAX_PLAYERS, MIN_PLAYERS, Game
from fichead_net.rules.house import HouseRule
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import covers

RELEASES = {"release-1": "9677f57"}  # the commit of each
FEWEST_GAMES = 200
Z_95 = 1.96  # standard errors on each side of a 95% interval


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
    best = situation.hand.to_beat
    plays = situation.legal_plays()
    if not best:
        return max(plays, key=lambda play: (len(play), play))
    return plays[-1] if covers(plays[-1], best) else situation.lowest


STYLES: dict[str, Callable[[Situation], Cards]] = {
    "duck": always_duck,
    "cover": always_cover,
    "stand-in": Situation.stand_in_move,
}


def situation_for(turn: Turn) -> Situation:
    """A Turn in the engine's terms. So the bots here know only what an outside one would."""
    game = Game(
        rules=tuple(map(HouseRule, turn.rules)),
        scores=tuple(turn.scores),
        live=tuple(sorted(turn.order)),
        dealer=turn.dealer,
        size=turn.hand_size,
        scoring_cards=_cards(turn.scoring_cards),
        hands_played=turn.hand_number - 1,
    )
    hand = game.deal()
    for exchange in turn.exchanges:
        hand = hand.exchange(exchange.count)
    for play in turn.plays:
        hand = hand.play(_cards(play.cards))
    return Situation(game, hand, turn.seat, _cards(turn.hand), _cards(turn.discarded))


def _cards(names: list[str]) -> Cards:
    return tuple(map(from_code, names))


class Contestant:
    """A bot whose thinking is limited and measured in CPU time. `move` is its strategy."""

    def __init__(self, name: str, rng: Random, think_ms: int) -> None:
        self.name = name
        self.thinking_ms: list[float] = []  # for each move
        self._rng = rng
        self._think_ms = think_ms
        self._impressions = Impressions()
        self._old_expert = None
        if name in RELEASES:
            from history import expert_at  # only here, since it needs git and a whole clone

            self._old_expert = expert_at(RELEASES[name])

    def begin_a_game(self) -> None:
        self._impressions = Impressions()

    def move(self, turn: Turn) -> list[str]:
        situation = situation_for(turn)
        start = time.process_time()
        cards = self._choose(situation)
        self.thinking_ms.append(1000 * (time.process_time() - start))
        return codes(cards)

    def _choose(self, situation: Situation) -> Cards:
        if self.name in STYLES:
            return STYLES[self.name](situation)
        if self._old_expert:
            return self._old_expert(situation, self._rng, time.process_time, self._think_ms)
        time_up = time_limit(time.process_time, self._think_ms)
        if self.name == "ismcts":
            from ismcts import ismcts_move  # only here, since OpenSpiel is optional

            return ismcts_move(situation, self._rng, time_up)
        return choose(Level(self.name), situation, self._rng, time_up, self._impressions)


@dataclass
class Tally:
    """The first contestant's results. The interval is Agresti and Coull's.

    It adds two wins and two losses, so that a clean sweep is not taken for certainty.
    """

    games: int = 0
    won: float = 0.0  # a shared win counts in part

    def __str__(self) -> str:
        return f"{self.won / max(self.games, 1):.1%} ± {self.margin:.1f} of {self.games} games"

    @property
    def margin(self) -> float:
        """In percentage points."""
        return 100 * Z_95 * math.sqrt(self._variance / (self.games + 4))

    def games_needed(self, margin: float) -> float:
        """To reach `margin`, if the share of wins stays as it is."""
        return max(self._variance * (100 * Z_95 / margin) ** 2 - 4, FEWEST_GAMES)

    @property
    def _variance(self) -> float:
        share = (self.won + 2) / (self.games + 4)
        return share * (1 - share)


def play_from_each_seat(contestants: list[Contestant], seed: str) -> float:
    """The games that the first contestant wins, of one from each seat.

    All have the same shuffles, so that some of the luck of the cards cancels.
    """
    strategies = [contestant.move for contestant in contestants]
    won = 0.0
    for seat in range(len(strategies)):
        for contestant in contestants:
            contestant.begin_a_game()
        winners = play_game(strategies[-seat:] + strategies[:-seat], seed=seed).winners
        if seat in winners:
            won += 1 / len(winners)
    return won


def measure(contestants: list[Contestant], seed: int, wanted: Callable[[Tally], float]) -> Tally:
    """Play until there are as many games as are `wanted`, which may depend on the results."""
    tally = Tally()
    # In percent, since the number of games that it will take is known only at the end.
    bar = click.progressbar(length=100, item_show_func=lambda _: str(tally), file=sys.stderr)
    with bar, suppress(KeyboardInterrupt):
        while tally.games < wanted(tally):
            tally.won += play_from_each_seat(contestants, f"{seed} {tally.games}")
            tally.games += len(contestants)
            percent = int(100 * tally.games / wanted(tally))
            bar.update(max(percent - bar.pos, 0))
            if not sys.stderr.isatty():  # where there is no bar, a log still shows the way so far
                print(tally, file=sys.stderr, flush=True)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "players", nargs="+", choices=[*map(str, Level), *STYLES, *RELEASES, "ismcts"]
    )
    parser.add_argument("--think", type=int, default=THINK_MS, metavar="MS")
    parser.add_argument("--margin", type=float, default=3, metavar="POINTS")
    parser.add_argument("--games", type=int, help="play this many, whatever the margin")
    parser.add_argument("--seed", type=int, default=22)
    args = parser.parse_args()
    if not MIN_PLAYERS <= len(args.players) <= MAX_PLAYERS:
        parser.error("name two to six players")
    if not args.margin > 0:
        parser.error("give a --margin above 0")
    if args.games is not None and args.games < 1:
        parser.error("give --games of 1 or more")

    get_ready(Level.EXPERT)
    rng = Random(args.seed)
    contestants = [Contestant(name, rng, args.think) for name in args.players]
    tally = measure(
        contestants, args.seed, lambda so_far: args.games or so_far.games_needed(args.margin)
    )
    print(f"{' v '.join(args.players)}: won {tally}")
    if not tally.games:
        return
    for one in contestants[:2]:
        mean = statistics.fmean(one.thinking_ms)
        print(f"  {one.name} thought {mean:.0f} ms a move, {max(one.thinking_ms):.0f} at most")


if __name__ == "__main__":
    main()
