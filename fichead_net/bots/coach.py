"""Advice: what to play now, and which past decisions cost the most. reasons.py says why."""

from collections import Counter
from collections.abc import Iterable
from itertools import count
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.bots.search import Option, Search, TimeUp
from fichead_net.rules.cards import Cards, ranks
from fichead_net.rules.situation import Situation

WORTH_A_WORD = 0.08  # added chance of losing the hand; anything less may be the sampling's noise
MARKS_EACH = 3  # decisions marked for one seat in a game

# A past decision is judged by a count of guesses and a fixed seed, not by a clock. So a slow
# laptop, a second look and the replay all give the same verdict.
GLANCE = 100
SECOND_OPINION = 800
SEED = 22


class Regret(Struct, frozen=True):
    """A move that was made, and a clearly better one."""

    made: Option
    better: Option
    options: tuple[Option, ...] = ()  # all that were weighed, best first

    @property
    def cost(self) -> float:
        """The chance of winning the game that was given away."""
        return self.better.winning - self.made.winning

    @property
    def has_one_answer(self) -> bool:
        """Whether the better move stood well clear of all the others that were weighed."""
        return all(is_clearly_worse(option, self.better) for option in self.options[1:])


def is_clearly_worse(option: Option, best: Option) -> bool:
    """Whether one move is clearly worse than another, for this hand and for the game."""
    riskier = option.losing_hand - best.losing_hand >= WORTH_A_WORD
    return riskier and option.winning < best.winning


def hint(situation: Situation, rng: Random, time_up: TimeUp) -> list[Option]:
    """The moves worth a thought, best first."""
    return Search(situation, rng).options(time_up)


def option_for(move: Cards, options: Iterable[Option]) -> Option | None:
    """The option for a move's ranks. None if it was not weighed."""
    alike = (option for option in options if ranks(option.move) == ranks(move))
    return next((replace(option, move=move) for option in alike), None)


def review(situation: Situation, move: Cards, rng: Random, time_up: TimeUp) -> Regret | None:
    """What `move` gave away, judged only on what its player could see. None if little."""
    if not situation.exchanging and len(situation.legal_plays()) == 1:
        return None
    options = Search(situation, rng, also=move).options(time_up)
    made = option_for(move, options)
    if made is None or not is_clearly_worse(made, options[0]):
        return None
    return Regret(made, options[0], tuple(options))


def judge(situation: Situation, move: Cards) -> Regret | None:
    """Judge a decision: a glance, and if it looks costly, a longer look with fresh guesses.

    Of a whole game's glances, the worst tend to have been unlucky. The second look is not.
    """
    rng = Random(SEED)
    if review(situation, move, rng, _after(GLANCE)) is None:
        return None
    return review(situation, move, rng, _after(SECOND_OPINION))


def _after(guesses: int) -> TimeUp:
    made = count(1)
    return lambda: next(made) >= guesses


def costliest(regrets: Iterable[tuple[int, int, Regret]]) -> dict[int, Regret]:
    """From (step, seat, regret), each seat's few worst, by step."""
    marks = {}
    marks_by_seat: Counter[int] = Counter()
    for step, seat, regret in sorted(regrets, key=lambda found: -found[2].cost):
        if marks_by_seat[seat] < MARKS_EACH:
            marks_by_seat[seat] += 1
            marks[step] = regret
    return marks
