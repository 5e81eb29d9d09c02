"""A style of play fitted in self-play by scripts/fit.py, and the player inside every playout.

A move has a few features, such as "a duck whose lowest card left is a 5". Each feature has a
weight, and the move whose weights add up to most is made. Between two moves, a difference of 100
is about one point of score.
"""

import pkgutil
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import cache

from fichead_net.bots.holdings import cheapest_cover, ranks_cover, remainder
from fichead_net.rules.cards import ACE, Rank, Ranks

# The files in the weights folder.
HEAD_TO_HEAD = "head_to_head.txt"
CROWD = "crowd.txt"

POINT = 100  # the weight of one point of score
FAR = 4  # cards this far from an end of a holding, or further, are all alike
SHORT_HAND = 5  # cards; with more, there is time to lead a set

FACTS = range(ACE + 1)  # a fact is a rank, or a number of cards

Row = tuple[int, ...]  # a weight for each value of a fact
NO_WEIGHTS: Row = (0,) * len(FACTS)


def sensible_plays(holding: Ranks, best: Ranks, must_cover: bool) -> list[Ranks]:
    """Every legal lead or single card. Of the covers of a set, the cheapest from each card up.

    >>> sensible_plays((2, 9, 9), best=(), must_cover=False)
    [(2,), (9,), (9, 9)]
    >>> sensible_plays((2, 5, 8, 9, 14), best=(7, 7), must_cover=False)
    [(2, 5), (8, 9), (9, 14)]
    """
    if not best:
        leads = [holding[holding.index(rank) : end] for end, rank in enumerate(holding, 1)]
        return leads[:-1] if holding[0] == holding[-1] else leads  # one card must be left
    count = len(best)
    lowest = holding[:count]
    plays = [lowest]
    for start in range(bisect_left(holding, best[0], 1), len(holding) - count + 1):
        cover = (holding[start],) if count == 1 else cheapest_cover(holding, best, start)
        if cover and cover != plays[-1]:
            plays.append(cover)
    if must_cover and len(plays) > 1 and not ranks_cover(lowest, best):
        return plays[1:]
    return plays


def _parse(table: str) -> dict[str, Row]:
    """Read the weights. A line names a feature and its facts but the last, then has weights.

    >>> _parse("above lead 2: 5 0 -30")["above lead 2"][:4]
    (5, 0, -30, 0)
    """
    rows = {}
    for line in table.splitlines():
        if line.startswith("#"):
            continue
        label, numbers = line.split(":")
        row = tuple(map(int, numbers.split()))
        rows[label] = row + NO_WEIGHTS[len(row) :]
    return rows


def _grid(rows: Mapping[str, Row], label: str) -> list[Row]:
    """The weights of a feature that has two facts."""
    return [rows.get(f"{label} {fact}", NO_WEIGHTS) for fact in FACTS]


class PlayWeights:
    """The weights for one kind of play. Above all, they judge what it leaves in hand."""

    def __init__(self, rows: Mapping[str, Row], kind: str) -> None:
        self.count = _grid(rows, f"count {kind}")  # by the cards left, and the cards played
        self.above = _grid(rows, f"above {kind}")  # by the cards left, and those below the play
        self.played = _grid(rows, f"played {kind}")  # by the cards played, and their top rank
        self.when = _grid(rows, f"when {kind}")  # by the cards left, and the top rank played
        self.under = _grid(rows, f"under {kind}")  # by the top ranks played and kept
        # The rest are by the rank of a card that is kept.
        self.lowest = rows.get(f"lowest {kind}", NO_WEIGHTS)
        self.second = rows.get(f"second {kind}", NO_WEIGHTS)  # from the bottom
        self.reserve = rows.get(f"reserve {kind}", NO_WEIGHTS)  # second from the top
        self.highest = rows.get(f"highest {kind}", NO_WEIGHTS)
        self.bottom = rows.get(f"bottom {kind}", NO_WEIGHTS)  # a twin of the lowest card
        self.pair = rows.get(f"pair {kind}", NO_WEIGHTS)
        self.triple = rows.get(f"triple {kind}", NO_WEIGHTS)

    def worth(self, play: Ranks, holding: Ranks) -> int:
        kept = remainder(holding, play)
        left = len(kept)
        top = play[-1]
        worth = (
            self.count[left][len(play)]
            + self.above[left][holding.index(play[0])]
            + self.played[len(play)][top]
            + self.when[left][top]
            + self.under[top][kept[-1]]
            + self.lowest[kept[0]]
        )
        if left > 1:
            worth += self.highest[kept[-1]]
            if kept[1] == kept[0]:
                worth += self.bottom[kept[1]]
        if left > 2:
            worth += self.second[kept[1]]
        if left > 3:
            worth += self.reserve[kept[-2]]
        for index in range(2, left):
            rank = kept[index]
            if rank == kept[index - 1]:
                worth += self.triple[rank] if rank == kept[index - 2] else self.pair[rank]
        return worth


class Weights:
    """What each move is worth, and the style of play that follows from that."""

    def __init__(self, table: str) -> None:
        rows = _parse(table)
        self._lead = PlayWeights(rows, "lead")  # of one card
        self._set = PlayWeights(rows, "set")  # a lead of more
        self._duck = PlayWeights(rows, "duck")
        self._cover = PlayWeights(rows, "cover")  # with others still to play
        self._take = PlayWeights(rows, "take")  # a cover that wins the trick
        # Those for discarding a card are by one more fact, and its rank.
        self._size = _grid(rows, "size")
        self._copies_if_short = _grid(rows, "copies short")
        self._copies_if_long = _grid(rows, "copies long")
        lower = _grid(rows, "lower")
        higher = _grid(rows, "higher")
        self._lower = [lower[min(cards, FAR)] for cards in FACTS]
        self._higher = [higher[min(cards, FAR)] for cards in FACTS]

    def worth(self, play: Ranks, holding: Ranks, best: Ranks, last: bool) -> float:
        """A play's score, to compare with others in the same spot."""
        if not best:
            kind = self._lead if len(play) == 1 else self._set
        elif not ranks_cover(play, best):
            kind = self._duck
        else:
            kind = self._take if last else self._cover
        return kind.worth(play, holding)

    def gains(self, holding: Ranks) -> list[float]:
        """For each card, what is gained by discarding it."""
        size = len(holding)
        by_size = self._size[size]
        by_copies = self._copies_if_short if size <= SHORT_HAND else self._copies_if_long
        lower = self._lower
        higher = self._higher
        return [
            by_size[rank]
            + by_copies[holding.count(rank)][rank]
            + lower[index][rank]
            + higher[size - 1 - index][rank]
            for index, rank in enumerate(holding)
        ]

    def play(self, holding: Ranks, best: Ranks, last: bool, must_cover: bool) -> Ranks:
        """The sensible play that is worth most."""
        if len(holding) == 2:  # nothing to weigh: be rid of the higher card if that is allowed
            return holding[1:] if holding[1:] >= best else holding[:1]
        plays = sensible_plays(holding, best, must_cover)
        if len(plays) == 1:
            return plays[0]
        worths = [self.worth(play, holding, best, last) for play in plays]
        return plays[worths.index(max(worths))]

    def discard(self, holding: Ranks, most: int) -> Ranks:
        """The cards that are better gone. If there are more than `most`, the worst of them."""
        cards: Iterable[tuple[float, Rank]] = zip(self.gains(holding), holding, strict=True)
        if most < len(holding):
            cards = sorted(cards, reverse=True)[:most]
        return tuple(sorted([rank for gain, rank in cards if gain > 0]))


@cache
def _read(name: str) -> Weights:
    table = pkgutil.get_data("fichead_net.bots", f"weights/{name}")
    assert table is not None  # only a package that cannot be imported gives None
    return Weights(table.decode())


def weights_for(players: int) -> Weights:
    """The fitted weights, which are read when first wanted."""
    return _read(HEAD_TO_HEAD if players == 2 else CROWD)
