"""Finishing a hand by rules of thumb, on bare ranks, many thousand times a second.

This is a second, faster form of the rules of play. A property test holds it to the real one.
"""

from collections.abc import Sequence
from operator import ge

from fichead_net.bots import heuristics
from fichead_net.rules.cards import Ranks

# A player's answer: the play, what is left of the holding, and whether the play is now best.
Answer = tuple[Ranks, Ranks, bool]
MEMORY = 4000  # answers remembered at once, which keeps a search to a few megabytes


def answer_with(play: Ranks, holding: Ranks, best: Ranks) -> Answer:
    if len(play) == 1:  # by far the commonest, so worth a shorter way
        place = holding.index(play[0])
        return play, holding[:place] + holding[place + 1 :], play >= best
    rest = list(holding)
    for rank in play:
        rest.remove(rank)
    return play, tuple(rest), all(map(ge, play, best))


class Policy(dict[tuple[Ranks, Ranks, bool], Answer]):
    """Answers by (holding, best play, whether last to play), worked out when first wanted."""

    def __init__(self, habits: heuristics.Habits, must_cover: bool) -> None:
        self.habits, self.must_cover = habits, must_cover

    def __missing__(self, key: tuple[Ranks, Ranks, bool]) -> Answer:
        holding, best, last = key
        if best:
            play = heuristics.follow(self.habits, holding, best, last, self.must_cover)
        else:
            play = heuristics.lead(self.habits, holding)
        if len(self) >= MEMORY:
            self.clear()
        self[key] = answer = answer_with(play, holding, best)
        return answer


def play_out(
    players: Sequence[Policy], holdings: list[Ranks], turn: int, best: Ranks, winner: int, due: int
) -> list[Ranks]:
    """Play on, in place, until each holds one card.

    Players are counted in playing order. `due` plays are still to come in the open trick, where
    `winner` has played `best`. Between tricks `due` is 0 and `winner` leads.
    """
    count = len(holdings)
    while True:
        while due:
            due -= 1
            play, holdings[turn], covered = players[turn][holdings[turn], best, not due]
            if covered:
                best, winner = play, turn
            turn = (turn + 1) % count
        if len(holdings[winner]) == 1:
            return holdings
        best, holdings[winner], _ = players[winner][holdings[winner], (), False]
        turn, due = (winner + 1) % count, count - 1
