"""Advice: what to play now, and which past decisions cost the most."""

from collections.abc import Iterable
from random import Random

from msgspec import Struct

from fichead_net.bots.search import Option, Search, TimeUp
from fichead_net.rules.cards import Cards, ranks
from fichead_net.rules.situation import Situation

WORTH_A_WORD = 0.08  # added chance of losing the hand; anything less may be the sampling's noise
MARKS_EACH = 3


class Regret(Struct, frozen=True):
    made: Option
    better: Option

    @property
    def cost(self) -> float:
        return self.better.winning - self.made.winning


def hint(situation: Situation, rng: Random, time_up: TimeUp) -> list[Option]:
    """The moves worth a thought, best first."""
    return Search(situation, rng).options(time_up)


def review(situation: Situation, move: Cards, rng: Random, time_up: TimeUp) -> Regret | None:
    """What `move` gave away, judged only on what its player could see."""
    search = Search(situation, rng, also=move)
    if len(search.trials) == 1:
        return None
    options = search.options(time_up)
    made = next(option for option in options if ranks(option.move) == ranks(move))
    if made.losing_hand - options[0].losing_hand < WORTH_A_WORD:
        return None
    return Regret(Option(move, made.winning, made.losing_hand), options[0])


def costliest(regrets: Iterable[tuple[int, int, Regret]]) -> dict[int, Regret]:
    """From (step, seat, regret), each seat's few worst, by step."""
    worst = sorted(regrets, key=lambda found: -found[2].cost)
    return {
        step: regret
        for seat in {seat for _, seat, _ in worst}
        for step, _, regret in [found for found in worst if found[1] == seat][:MARKS_EACH]
    }
