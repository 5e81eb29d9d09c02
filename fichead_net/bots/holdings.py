"""The rules' sums on bare ranks, for the many thousand times a second that a search needs them."""

from bisect import bisect_left
from operator import ge

from fichead_net.rules.cards import Ranks


def remainder(holding: Ranks, taken: Ranks) -> Ranks:
    """What is left of a holding, less one card for each rank taken.

    >>> remainder((2, 7, 7, 7), taken=(7, 7))
    (2, 7)
    """
    rest = list(holding)
    for rank in taken:
        rest.remove(rank)
    return tuple(rest)


def ranks_cover(play: Ranks, best: Ranks) -> bool:
    """The rules' `covers`, on ranks. Every play covers an empty `best`."""
    if len(play) == 1:  # by far the commonest, so worth a shorter way
        return play >= best
    return all(map(ge, play, best))


def cheapest_cover(holding: Ranks, best: Ranks, start: int) -> Ranks:
    """The cheapest cover among the cards at `start` and above. Empty if there is none.

    >>> cheapest_cover((6, 7, 8, 12), best=(5, 9), start=1)
    (7, 12)
    """
    play = []
    index = start
    for rank in best:
        index = bisect_left(holding, rank, index)
        if index == len(holding):
            return ()
        play.append(holding[index])
        index += 1
    return tuple(play)
