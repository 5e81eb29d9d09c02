"""Where everything goes on the chart of scores. The template draws it."""

from msgspec import Struct

from fichead_net.board.board import Board
from fichead_net.rules.game import OUT_AT

# The plot's edges, in the picture's own units. y grows downwards.
LEFT = 28
RIGHT = 278
TOP = 10
BOTTOM = 200

LINE_HEIGHT = 14
LONGEST_NAME = 11
MOST_TICKS = 12
DASHES = ("none", "7 3", "2 3", "9 3 2 3", "4 4", "12 4")  # so that colour is not all there is


class Tick(Struct, frozen=True):
    """A number on an axis."""

    value: int
    at: float


class Series(Struct, frozen=True):
    """One player's line, and its label."""

    seat: int
    points: list[tuple[float, float]]
    dashes: str
    label: str
    label_y: float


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

    series = []
    label_y: float = BOTTOM + LINE_HEIGHT
    for seat in sorted(range(len(final)), key=lambda seat: final[seat]):
        played = sum(seat in closed.layout.hand.order for closed in board.closed)
        points = [(x(hand), y(totals[hand][seat])) for hand in range(played + 1)]
        label_y = min(label_y - LINE_HEIGHT, y(final[seat]) + 4)  # clear of the one below
        label = f"{final[seat]} {_shortened(board.names[seat])}"
        series.append(Series(seat, points, DASHES[seat], label, float(label_y)))

    every = 1 if hands <= MOST_TICKS else 2
    return Chart(
        scores=[Tick(score, y(score)) for score in (0, OUT_AT // 2, OUT_AT)],
        hands=[Tick(hand, x(hand)) for hand in range(every, hands + 1, every)],
        series=series,
        top=min(0, label_y - LINE_HEIGHT),
    )


def _shortened(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[:LONGEST_NAME]}…"
