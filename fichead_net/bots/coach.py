"""The coach's one judgement of a position, which the hint, review, replay and practice all use.

It counts guesses from a fixed seed, and reads no clock. So it is the same on any computer and at
any time, and the move that a hint gave can never be called a mistake. reasons.py says why.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import count
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.bots.search import RatedMove, Search
from fichead_net.bots.trials import CLEARLY
from fichead_net.rules.cards import Cards, ranks
from fichead_net.rules.situation import Situation

WORTH_A_WORD = 0.08  # added chance of losing the hand, below which a mistake is not worth telling
MARKS_EACH = 3  # decisions marked for one seat in a game

GUESSES = 500
GLANCE = 60  # the first of those guesses, which are enough to pass most decisions
SEED = 22


class Regret(Struct, frozen=True):
    """A move that was made, and a clearly better one."""

    made: RatedMove
    better: RatedMove
    options: tuple[RatedMove, ...] = ()  # all that were weighed, best first

    @property
    def cost(self) -> float:
        """The chance of winning the game that was given away."""
        return self.better.winning - self.made.winning

    @property
    def has_one_answer(self) -> bool:
        """Whether the better move stood well clear of all the others that were weighed."""
        return all(is_clearly_worse(option, self.better) for option in self.options[1:])


def is_close(option: RatedMove) -> bool:
    """Whether a move is behind the best by no more than the search's own noise."""
    return option.behind < CLEARLY


def is_clearly_worse(option: RatedMove, best: RatedMove) -> bool:
    """Whether a move is a mistake: surely worse for the game, and much riskier for this hand."""
    return not is_close(option) and option.losing_hand - best.losing_hand >= WORTH_A_WORD


def hint(situation: Situation) -> list[RatedMove]:
    """The moves worth a thought, best first."""
    return _weigh(situation, None, GUESSES, lambda: None)


def option_for(move: Cards, options: Iterable[RatedMove]) -> RatedMove | None:
    """The option for a move's ranks. None if it was not weighed."""
    alike = (option for option in options if ranks(option.move) == ranks(move))
    return next((replace(option, move=move) for option in alike), None)


def judge(
    situation: Situation, move: Cards, going_on: Callable[[], None] = lambda: None
) -> Regret | None:
    """What `move` gave away, on what its player could see. None if it was no mistake.

    `going_on` is called after each guess, and may raise to stop the search.
    """
    if not situation.exchanging and len(situation.legal_plays()) == 1:
        return None
    glance = _weigh(situation, move, GLANCE, going_on)
    made = option_for(move, glance)
    if made is None or made.losing_hand - glance[0].losing_hand < WORTH_A_WORD:
        return None
    options = _weigh(situation, move, GUESSES, going_on)
    made = option_for(move, options)
    if made is None or not is_clearly_worse(made, options[0]):
        return None
    return Regret(made, options[0], tuple(options))


def _weigh(
    situation: Situation, also: Cards | None, guesses: int, going_on: Callable[[], None]
) -> list[RatedMove]:
    made = count(1)

    def is_enough() -> bool:
        going_on()
        return next(made) >= guesses

    return Search(situation, Random(SEED), also).options(is_enough)


def costliest(regrets: Iterable[tuple[int, int, Regret]]) -> dict[int, Regret]:
    """From (step, seat, regret), each seat's few worst, by step."""
    marks = {}
    marks_by_seat: Counter[int] = Counter()
    for step, seat, regret in sorted(regrets, key=lambda found: -found[2].cost):
        if marks_by_seat[seat] < MARKS_EACH:
            marks_by_seat[seat] += 1
            marks[step] = regret
    return marks
