"""Advice: what to play now, and which past decisions cost the most."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from msgspec import Struct

from fichead_net.bots.search import Option, Search, TimeUp
from fichead_net.rules.cards import Cards, ranks
from fichead_net.rules.situation import Situation

WORTH_A_WORD = 0.08  # added chance of losing the hand; anything less may be the sampling's noise
MARKS_EACH = 3  # decisions marked for one seat in a game


class Regret(Struct, frozen=True):
    """A move that was made, and a clearly better one."""

    made: Option
    better: Option

    @property
    def cost(self) -> float:
        """The chance of winning the game that was given away."""
        return self.better.winning - self.made.winning


def hint(situation: Situation, rng: Random, time_up: TimeUp) -> list[Option]:
    """The moves worth a thought, best first."""
    return Search(situation, rng).options(time_up)


def review(situation: Situation, move: Cards, rng: Random, time_up: TimeUp) -> Regret | None:
    """What `move` gave away, judged only on what its player could see. None if little."""
    search = Search(situation, rng, also=move)
    if len(search.trials) == 1:
        return None
    options = search.options(time_up)
    best = options[0]
    # The search may have chosen other suits for the same ranks.
    made = next(option for option in options if ranks(option.move) == ranks(move))
    if made.losing_hand - best.losing_hand < WORTH_A_WORD:
        return None
    return Regret(Option(move, made.winning, made.losing_hand), best)


def costliest(regrets: Iterable[tuple[int, int, Regret]]) -> dict[int, Regret]:
    """From (step, seat, regret), each seat's few worst, by step."""
    marks = {}
    marks_by_seat: Counter[int] = Counter()
    for step, seat, regret in sorted(regrets, key=lambda found: -found[2].cost):
        if marks_by_seat[seat] < MARKS_EACH:
            marks_by_seat[seat] += 1
            marks[step] = regret
    return marks
