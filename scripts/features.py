"""The fitted style in the form that scripts/fit.py can change: one weight for each feature.

fichead_net/bots/fitted.py adds up the same weights more quickly. A test holds the two together.
"""

from bisect import bisect_left, bisect_right

from fichead_net.bots.fitted import FAR, SHORT_HAND, Weights
from fichead_net.bots.holdings import ranks_cover, remainder
from fichead_net.rules.cards import Ranks

Feature = tuple[str | int, ...]  # a name, and then the facts that pick one weight of that name


def play_features(play: Ranks, holding: Ranks, best: Ranks, last: bool) -> list[Feature]:
    """What matters about a play. Above all, that is what it leaves in hand.

    >>> play_features((9,), holding=(3, 9, 14), best=(8,), last=True)[-2:]
    [('lowest', 'take', 3), ('highest', 'take', 14)]
    """
    count = len(play)
    if not best:
        kind = "lead" if count == 1 else "set"
    elif not ranks_cover(play, best):
        kind = "duck"
    else:
        kind = "take" if last else "cover"
    kept = remainder(holding, play)
    left = len(kept)
    top = play[-1]
    features: list[Feature] = [
        ("count", kind, left, count),
        ("above", kind, left, holding.index(play[0])),
        ("played", kind, count, top),
        ("when", kind, left, top),
        ("under", kind, top, kept[-1]),
        ("lowest", kind, kept[0]),
    ]
    if left > 1:
        features.append(("highest", kind, kept[-1]))
    if left > 2:
        features.append(("second", kind, kept[1]))
    if left > 3:
        features.append(("reserve", kind, kept[-2]))
    for index in range(1, left):
        rank = kept[index]
        if rank == kept[index - 1]:
            if index == 1:
                features.append(("bottom", kind, rank))  # one of this pair is for the last trick
            else:
                features.append(("triple" if rank == kept[index - 2] else "pair", kind, rank))
    return features


def discard_features(holding: Ranks, index: int) -> list[Feature]:
    """What matters about discarding one card of a holding."""
    rank = holding[index]
    size = len(holding)
    copies = bisect_right(holding, rank) - bisect_left(holding, rank)
    return [
        ("size", size, rank),
        ("copies", "short" if size <= SHORT_HAND else "long", copies, rank),
        ("lower", min(index, FAR), rank),
        ("higher", min(size - 1 - index, FAR), rank),
    ]


class Draft(Weights):
    """Weights that are still being fitted. They start at nothing."""

    def __init__(self) -> None:
        self.by_feature: dict[Feature, float] = {}

    def total(self, features: list[Feature]) -> float:
        return sum([self.by_feature.get(feature, 0.0) for feature in features])

    def worth(self, play: Ranks, holding: Ranks, best: Ranks, last: bool) -> float:
        return self.total(play_features(play, holding, best, last))

    def gains(self, holding: Ranks) -> list[float]:
        return [self.total(discard_features(holding, index)) for index in range(len(holding))]

    def as_table(self) -> str:
        """The text that `Weights` reads, with the weights rounded."""
        rows: dict[Feature, dict[int, int]] = {}
        for feature, weight in sorted(self.by_feature.items()):
            if round(weight):
                rows.setdefault(feature[:-1], {})[int(feature[-1])] = round(weight)
        lines = []
        for label, row in rows.items():
            numbers = [row.get(column, 0) for column in range(max(row) + 1)]
            lines.append(f"{' '.join(map(str, label))}: {' '.join(map(str, numbers))}\n")
        return "".join(lines)
