"""Where everything goes on the chart of scores. The template draws it."""

from msgspec import Struct
from msgspec.structs import replace
from wcwidth import wcswidth

from fichead_net.board.board import Board
from fichead_net.rules.game import OUT_AT

# The plot's edges, in the picture's own units. y grows downwards.
LEFT = 28
RIGHT = 278
TOP = 10
BOTTOM = 200

LINE_HEIGHT = 14
CELL_WIDTH = 7  # of a letter, roughly
GAP = 10  # between the end of a line and its label
LONGEST_NAME = 12  # in cells
MOST_TICKS = 12
DASHES = ("none", "7 3", "2 3", "9 3 2 3", "4 4", "12 4")  # so that colour is not all there is


class Tick(Struct, frozen=True):
    """A number on an axis."""

    value: int
    at: float


class Label(Struct, frozen=True):
    """A score and a name. `x` is its left edge, and `y` its middle."""

    text: str
    x: float
    y: float

    def overlaps(self, other: "Label") -> bool:
        left, right = sorted((self, other), key=lambda label: label.x)
        reaches = left.x + CELL_WIDTH * _cells(left.text) + GAP > right.x
        return reaches and abs(self.y - other.y) < LINE_HEIGHT


class Series(Struct, frozen=True):
    """One player's line, and its label."""

    seat: int
    points: list[tuple[float, float]]
    dashes: str
    label: Label


class Chart(Struct, frozen=True):
    """Each player's score after each hand."""

    scores: list[Tick]
    hands: list[Tick]
    series: list[Series]
    top: float  # above 0 only if the labels need the room


def chart(board: Board) -> Chart:
    """For a board with at least one closed hand."""
    totals = [(0,) * len(board.names), *(closed.after.scores for closed in board.closed)]
    final = totals[-1]
    highest = max(OUT_AT, *final) + 1
    hands = len(board.closed)

    def x(hand: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * hand / hands, 1)

    def y(score: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * score / highest, 1)

    series: list[Series] = []
    for seat in sorted(range(len(final)), key=lambda seat: final[seat]):
        played = sum(seat in closed.layout.hand.order for closed in board.closed)
        points = [(x(hand), y(totals[hand][seat])) for hand in range(played + 1)]
        end_x, end_y = points[-1]
        label = Label(f"{final[seat]} {_shortened(board.names[seat])}", end_x + GAP, end_y)
        while any(label.overlaps(lower.label) for lower in series):
            label = replace(label, y=label.y - 1)
        series.append(Series(seat, points, DASHES[seat], label))

    every = 1 if hands <= MOST_TICKS else 2
    return Chart(
        scores=[Tick(score, y(score)) for score in (0, OUT_AT // 2, OUT_AT)],
        hands=[Tick(hand, x(hand)) for hand in range(every, hands + 1, every)],
        series=series,
        top=min(0, *(one.label.y - LINE_HEIGHT for one in series)),
    )


def _shortened(name: str) -> str:
    """The end is kept, since that is where a number tells two names apart.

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
