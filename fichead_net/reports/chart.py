"""Where everything goes on the chart of scores. The template draws it."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil, dist

from msgspec import Struct
from wcwidth import wcswidth

from fichead_net.board.board import Board
from fichead_net.rules.game import OUT_AT

# The plot's edges, in the picture's own units. y grows downwards.
LEFT = 28
RIGHT = 278
TOP = 10
BOTTOM = 200

LINE_HEIGHT = 14
CELL_WIDTH = 7.3  # labels are in type of a fixed width, so that their size is known here
GAP = 10  # between the end of a line and its label
DOT = 3  # the radius of the dot that ends a line
LONGEST_NAME = 12  # in cells
MOST_TICKS = 12
DASHES = ("none", "7 3", "2 3", "9 3 2 3", "4 4", "12 4")  # so lines differ without colour

Point = tuple[float, float]


class Tick(Struct, frozen=True):
    """A number on an axis."""

    value: int
    at: float


class Label(Struct, frozen=True):
    """A score and a name. `x` is its left edge, and `y` its middle."""

    text: str
    x: float
    y: float
    width: float

    def covers(self, point: Point) -> bool:
        x, y = point
        return self.x - 2 < x < self.x + self.width + 2 and abs(y - self.y) < LINE_HEIGHT / 2

    def overlaps(self, other: "Label") -> bool:
        side_by_side = self.x > other.x + other.width + GAP or other.x > self.x + self.width + GAP
        return not side_by_side and abs(self.y - other.y) < LINE_HEIGHT

    def nearest(self, point: Point) -> Point:
        """The end of this label that is closer to `point`."""
        ends = [(self.x - 2, self.y), (self.x + self.width + 2, self.y)]
        return min(ends, key=lambda end: dist(end, point))


class Series(Struct, frozen=True):
    """One player's line, and its label."""

    seat: int
    points: list[Point]
    dashes: str
    label: Label


class Chart(Struct, frozen=True):
    """Each player's score after each hand."""

    scores: list[Tick]
    hands: list[Tick]
    series: list[Series]
    top: float  # the picture's top edge: 0, or negative if the labels need the room


def chart(board: Board) -> Chart:
    """Lay out the chart, for a board with at least one hand that is over."""
    results = board.results
    totals = [(0,) * len(board.names), *(result.after.scores for result in results)]
    final = totals[-1]
    highest = max(OUT_AT, *final) + 1
    hands = len(results)

    def x(hand: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * hand / hands, 1)

    def y(score: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * score / highest, 1)

    lines = []
    for seat in range(len(final)):
        played = sum(seat in result.hand.order for result in results)
        lines.append([(x(hand), y(totals[hand][seat])) for hand in range(played + 1)])
    ink = [point for line in lines for point in _along(line)]
    ends = [line[-1] for line in lines]
    ink += [(end_x, end_y + edge) for end_x, end_y in ends for edge in (-DOT, DOT)]

    series: list[Series] = []
    # From the right, so that labels that are crowded make a staircase, and no pointer crosses one.
    for seat in sorted(range(len(final)), key=lambda seat: (-len(lines[seat]), final[seat])):
        text = f"{final[seat]} {_shortened(board.names[seat])}"
        end = ends[seat]
        label = _place(text, end, ends, ink, [placed.label for placed in series])
        ink += _along([end, label.nearest(end)])
        series.append(Series(seat, lines[seat], DASHES[seat], label))

    every = 1 if hands <= MOST_TICKS else 2
    return Chart(
        scores=[Tick(score, y(score)) for score in (0, OUT_AT // 2, OUT_AT)],
        hands=[Tick(hand, x(hand)) for hand in range(every, hands + 1, every)],
        series=series,
        top=min(0, *(one.label.y - LINE_HEIGHT for one in series)),
    )


def _along(line: list[Point]) -> Iterator[Point]:
    """Points on a line, too close together for a label to fit between."""
    for (x, y), (to_x, to_y) in pairwise(line):
        steps = ceil(dist((x, y), (to_x, to_y)) / (LINE_HEIGHT / 2))
        for step in range(steps + 1):
            yield x + (to_x - x) * step / steps, y + (to_y - y) * step / steps


def _place(
    text: str, end: Point, ends: list[Point], ink: list[Point], others: list[Label]
) -> Label:
    """The nearest clear place to the end of a line. There is always one, above everything."""
    x, y = end
    width = round(CELL_WIDTH * _cells(text), 1)
    edges = [x + GAP]
    left = x - GAP - width
    shuts_another_in = any(left - GAP < other_x < x for other_x, _ in ends)
    if left > LEFT and not shuts_another_in:
        edges.append(left)
    # Further along, for a player who left early and has other lines passing close by.
    edges += [x + gaps * GAP for gaps in (2, 3, 4) if x + gaps * GAP < RIGHT]
    while True:
        for edge in edges:
            label = Label(text, round(edge, 1), round(y, 1), width)
            if not any(map(label.overlaps, others)) and not any(map(label.covers, ink)):
                return label
        y -= 2


def _shortened(name: str) -> str:
    """A name cut to fit. The end is kept, since that is where a number tells two names apart.

    >>> _shortened("Alexandra MacLeod 2")
    'Alexandr…d 2'
    """
    if _cells(name) <= LONGEST_NAME:
        return name
    start = name[:-3]
    end = name[-3:]
    while _cells(f"{start}…{end}") > LONGEST_NAME:
        start = start[:-1]
    return f"{start}…{end}"


def _cells(text: str) -> int:
    return max(wcswidth(text), 0)
