"""Where each seat goes round the edge of the felt, what it is called, and what is said there."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fichead_net.ui.model.talk import Said

REACTIONS = ("👏", "😂", "😱", "😎", "😭")
LONGEST_LABEL = 12  # characters
OPENING = 4  # characters that are always kept from the start of a shortened name
TIME_AT_A_SEAT = 5.0  # seconds
TIME_AS_NEWS = 10.0
MOST_NEWS = 2

# Each seat's position as a compass point, clockwise from the nearest, by number of players.
_ROUND_ME = ["", "s", "s n", "s nw ne", "s w n e", "s w nw ne e", "s w nw n ne e"]
_SIX_ON_STAGE = "se sw w nw ne e"


class Chair(NamedTuple):
    """One seat's place on the page."""

    seat: int
    point: str
    name: str
    label: str  # short enough for a phone, and unlike any other


def chairs(names: Sequence[str], me: int | None, *, on_stage: bool = False) -> list[Chair]:
    """The seats in playing order, which is clockwise, ending with mine at the bottom.

    >>> [(chair.name, chair.point) for chair in chairs(["Ann", "Bob", "Col"], me=1)]
    [('Col', 'nw'), ('Ann', 'ne'), ('Bob', 's')]
    """
    count = len(names)
    points = _SIX_ON_STAGE if on_stage and count == 6 else _ROUND_ME[count]
    short = labels(names)
    found = []
    for turn, point in enumerate(points.split()):
        seat = ((me or 0) + turn) % count
        found.append(Chair(seat, point, names[seat], short[seat]))
    return found[1:] + found[:1]


def labels(names: Sequence[str]) -> list[str]:
    """
    >>> labels(["Alexandra", "Alexander MacLeod", "Alexander MacLean", "Catherine the Great"])
    ['Alexandra', 'Alex…acLeod', 'Alex…acLean', 'Catherine t…']
    """
    short = [_label(name, names) for name in names]
    return [one if short.count(one) == 1 else name for one, name in zip(short, names, strict=True)]


def _label(name: str, names: Sequence[str]) -> str:
    if len(name) <= LONGEST_LABEL:
        return name
    others = [other for other in names if other != name]
    shared = sum(any(one.startswith(name[: at + 1]) for one in others) for at in range(len(name)))
    if shared < LONGEST_LABEL - 1:
        return name[: LONGEST_LABEL - 1] + "…"
    end = min(len(name), shared + 2)
    part = name[end - (LONGEST_LABEL - OPENING - 2) : end]
    return f"{name[:OPENING]}…{part}{'…' if name[end:] else ''}"


def bubble(talk: Iterable[Said], name: str, now: float) -> Said | None:
    """What someone has just said, to be shown at their seat."""
    said = [one for one in talk if one.words.speaker == name and now < one.at + TIME_AT_A_SEAT]
    return said[-1] if said else None


def news(talk: Iterable[Said], seated: Sequence[str], now: float) -> list[Said]:
    """The latest lines that have no seat to be shown at."""
    fresh = [one for one in talk if now < one.at + TIME_AS_NEWS and one.words.style != "faint"]
    return [one for one in fresh if one.words.speaker not in seated][-MOST_NEWS:]
