"""Finishing a hand on bare ranks, many thousand times a second.

This is a second, faster form of the rules of play. A property test holds it to the real one.
"""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

from fichead_net.bots import fitted, heuristics
from fichead_net.bots.holdings import ranks_cover, remainder
from fichead_net.rules.cards import Ranks
from fichead_net.rules.house import HouseRule
from fichead_net.rules.situation import Situation

# These two are plain tuples, which are the quickest things to make, hash and take apart.
# What a player faces: their holding, the best play (empty on lead), and whether they play last.
Question = tuple[Ranks, Ranks, bool]
# What they do: the play, what is left of the holding, and whether the play is now best.
Answer = tuple[Ranks, Ranks, bool]

MEMORY = 400  # answers remembered at once; five times as many save only a tenth of the time


class Style(Protocol):
    """A way to play that looks only at its own cards and the trick: `Habits` or `Weights`."""

    def play(self, holding: Ranks, best: Ranks, last: bool, must_cover: bool) -> Ranks: ...

    def discard(self, holding: Ranks, most: int) -> Ranks: ...


def answer_with(play: Ranks, holding: Ranks, best: Ranks) -> Answer:
    """
    >>> answer_with((9,), holding=(2, 9, 14), best=(8,))
    ((9,), (2, 14), True)
    """
    if len(play) == 1:  # by far the commonest, so worth a shorter way
        index = holding.index(play[0])
        return play, holding[:index] + holding[index + 1 :], play >= best
    return play, remainder(holding, play), ranks_cover(play, best)


class Policy(dict[Question, Answer]):
    """How a style answers each question, worked out when it is first asked.

    It is a dict, and not a function with a cache, for speed. Playouts ask the same few questions
    over and over, and a subscript that hits costs no call at all.
    """

    def __init__(self, style: Style, must_cover: bool, memory: int = MEMORY) -> None:
        self.style = style
        self.must_cover = must_cover
        self._memory = memory

    def __missing__(self, question: Question) -> Answer:
        holding, best, last = question
        play = self.style.play(holding, best, last, self.must_cover)
        if len(self) >= self._memory:
            self.clear()
        answer = answer_with(play, holding, best)
        self[question] = answer
        return answer


def policy_for(situation: Situation) -> Policy:
    """The rules of thumb for this many players, under this game's house rules."""
    habits = heuristics.habits_for(len(situation.hand.order))
    return Policy(habits, HouseRule.MUST_COVER in situation.game.rules)


class Policies(Struct, frozen=True):
    """The two styles that a search knows."""

    by_thumb: Policy
    fitted: Policy


def policies_for(situation: Situation) -> Policies:
    by_thumb = policy_for(situation)
    weights = fitted.weights_for(len(situation.hand.order))
    return Policies(by_thumb, Policy(weights, by_thumb.must_cover))


def play_out(
    policies: Sequence[Policy],
    holdings: list[Ranks],
    turn: int = 0,
    best: Ranks = (),
    winner: int = 0,
    due: int = 0,
) -> list[Ranks]:
    """Play on until each holds one card. `holdings` is changed in place, and returned.

    `due` plays are still to come in the open trick, starting at the place `turn`, and `winner` has
    played `best`. Between tricks `due` is 0 and `winner` leads. By default, the hand is beginning.

    >>> policy = Policy(heuristics.HEAD_TO_HEAD, must_cover=False)
    >>> play_out([policy, policy], [(2, 9, 9), (3, 4, 14)])  # the pair forces out the 3 and 4
    [(2,), (14,)]
    """
    players = len(holdings)
    while True:
        while due:
            due -= 1
            play, holdings[turn], covered = policies[turn][holdings[turn], best, not due]
            if covered:
                best = play
                winner = turn
            turn = (turn + 1) % players
        if len(holdings[winner]) == 1:
            return holdings
        best, holdings[winner], _ = policies[winner][holdings[winner], (), False]
        turn = (winner + 1) % players
        due = players - 1
