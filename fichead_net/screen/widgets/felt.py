"""The card table, drawn in the largest form that there is room for.

The players sit round it, or in a row across it, or in a small window on a line each. It knows
nothing of the game but the Tableau that it is given.
"""

from functools import lru_cache
from math import ceil

from fichead_net.rules.game import OUT_AT
from fichead_net.screen.toolkit.paint import (
    Line,
    Piece,
    blank,
    cells,
    centre,
    clip,
    exactly,
    fit,
    midway,
    on,
    text,
    wrap,
)
from fichead_net.screen.widgets import places
from fichead_net.screen.widgets.cards import LARGE, SMALL, Size
from fichead_net.ui.model.tableau import MOST_LAID, Tableau

TALLEST = 33  # lines
RAILS = 2  # lines, or cells
MIDDLE = 3  # lines between the far side and the near
WIDEST_PLACE = 30  # cells, in a row

# By number of players: the left, middle and right of the table, each from far to near. A number
# counts places clockwise from the nearest, and None is an empty place.
_ROUND: dict[int, tuple[tuple[int | None, ...], ...]] = {
    2: ((), (1, 0), ()),
    3: ((1,), (None, 0), (2,)),
    4: ((1,), (2, 0), (3,)),
    5: ((2, 1), (None, 0), (3, 4)),
    6: ((2, 1), (3, 0), (4, 5)),
}


def least_for_cards(table: Tableau, width: int) -> int | None:
    """The fewest lines in which cards are drawn as cards. None if it is too narrow for that."""
    if (width - RAILS) // len(table.places) < places.NARROWEST:
        return None
    return RAILS + places.height(table.places[0], SMALL)


def least(table: Tableau) -> int:
    """The fewest lines in which every player shows."""
    count = len(table.places)
    return ceil(count / 2) if table.places[0].holding is None else count


@lru_cache(maxsize=8)  # most redraws are for a key, which changes nothing on the table
def draw(table: Tableau, width: int, height: int) -> tuple[Line, ...]:
    """Draw the table in at most `height` lines. They are cached, so do not modify them."""
    room = min(height, TALLEST) - RAILS
    # A margin on each side, unless a full table needs the room.
    margin = 1 if (width - RAILS - 2) // len(table.places) >= places.NARROWEST else 0
    inner = width - RAILS - 2 * margin
    for size in (LARGE, SMALL):
        if room >= 2 * places.height(table.places[0], size) + MIDDLE and _holds(inner // 3, size):
            return _railed(table, _round(table, size, inner, room), inner, margin)
    for size in (LARGE, SMALL):
        tall = places.height(table.places[0], size)
        if room >= tall and _holds(inner // len(table.places), size):
            row = midway(_row(table, size, inner), min(room, tall + 4))
            return _railed(table, row, inner, margin)
    if room >= len(table.places):
        lines = [[blank(1), *places.in_a_line(place, inner - 1)] for place in table.places]
        return _railed(table, lines, inner, margin)
    return tuple(on("felt", fit(line, width)) for line in _strip(table, width, height))


def _holds(column: int, size: Size) -> bool:
    """Whether the largest play fits in a column."""
    return column >= (places.NARROWEST if size is SMALL else size.width + 3 * MOST_LAID - 2)


def _row(table: Tableau, size: Size, width: int) -> list[Line]:
    column = min(WIDEST_PLACE, width // len(table.places))
    drawn = [places.draw(place, size, column) for place in table.places]
    return [centre(line, width) for line in joined(drawn)]


def _round(table: Tableau, size: Size, width: int, height: int) -> list[Line]:
    count = len(table.places)
    tall = places.height(table.places[0], size)
    column = min(width // 3, 44)
    spare = height - 2 * tall - MIDDLE

    def place(along: int | None, *, near: bool) -> list[Line]:
        if along is None:
            return exactly([], tall)
        seat = ((table.me or 0) + along) % count
        return places.draw(table.places[seat], size, column, near=near)

    def side(seats: tuple[int | None, ...]) -> list[Line]:
        """One side's places, closer than the middle two, so the players make an oval."""
        lines = [
            line for at, along in enumerate(seats) for line in [*place(along, near=at > 0), []]
        ]
        lines = lines[:-1]
        if count == 3:  # the two of them face the third
            lines += exactly([], tall // 2)
        return midway(lines, height)

    left, (far, near), right = _ROUND[count]
    is_my_turn = table.me is not None and table.places[table.me].on_turn
    style = "turn" if is_my_turn else "strong"
    words = [centre(line, column) for line in wrap(table.middle, column, style, indent=0)]
    between = midway(words[:MIDDLE], MIDDLE + max(0, spare - 2))
    middle = midway([*place(far, near=False), *between, *place(near, near=True)], height)
    columns = [[fit(line, column) for line in one] for one in (side(left), middle, side(right))]
    return [centre(line, width) for line in joined(columns)]


def _strip(table: Tableau, width: int, height: int) -> list[Line]:
    """The players on a line each, down one column and then another if need be."""
    if height >= len(table.places):
        return [places.in_a_line(place, width) for place in table.places]
    half = ceil(len(table.places) / 2)
    lines = [places.in_a_line(place, width // 2) for place in table.places]
    return joined([lines[:half], exactly(lines[half:], half)])[: max(0, height)]


def joined(columns: list[list[Line]]) -> list[Line]:
    """Columns side by side. Each has lines of one width, and as many as the others."""
    return [[piece for part in parts for piece in part] for parts in zip(*columns, strict=True)]


def _railed(table: Tableau, lines: list[Line], width: int, margin: int) -> tuple[Line, ...]:
    heading = [Piece(f" {table.banner} ", "plate")] if table.banner else _label(table.stage)
    foot = next((words for words in table.foot if cells(_label(words)) <= width - 2), "")
    return tuple(railed(lines, width, margin, heading, corner=f"out at {OUT_AT}", foot=foot))


def railed(
    lines: list[Line], width: int, margin: int, heading: Line, corner: str = "", foot: str = ""
) -> list[Line]:
    """Lines of this `width`, laid on the felt within a rail that has words on it."""
    side = Piece("│", "rail")
    framed = [
        _rail("╭╮", heading, _label(corner), width),
        *([side, *fit(line, width), side] for line in lines),
        _rail("╰╯", [], _label(foot), width),
    ]
    return [[blank(margin), *on("felt", line)] for line in framed]


def _label(words: str) -> Line:
    return text(f" {words} ", "faint") if words else []


def _rail(corners: str, left: Line, right: Line, width: int) -> Line:
    left = clip(left, width - 2)
    if left and cells(left + right) > width - 3:
        right = []
    right = clip(right, width - 2)
    run = Piece("─" * (width - 2 - cells(left + right)), "rail")
    return [Piece(corners[0] + "─", "rail"), *left, run, *right, Piece("─" + corners[1], "rail")]
