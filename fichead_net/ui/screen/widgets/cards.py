"""Cards, drawn as large as there is room for."""

from collections.abc import Sequence
from typing import NamedTuple

from fichead_net.rules.cards import SUIT_SYMBOLS, Card, rank, rank_name, show, suit
from fichead_net.ui.screen.keys import CardClick
from fichead_net.ui.screen.paint import Line, Piece, blank, cells, centre


class Face(NamedTuple):
    """A card, and how it is to stand out."""

    card: Card
    raised: bool = False
    cursor: bool = False
    barred: bool = False  # it cannot be played


class Size(NamedTuple):
    """The room that a card takes, with the line that it can be raised into."""

    width: int
    height: int


class Shown(NamedTuple):
    """A card that a player has turned up."""

    owner: str
    card: Card
    counts: bool


class _Edge(NamedTuple):
    top: str  # the left corner, the run, the right corner
    side: str
    bottom: str
    style: str


LARGE = Size(9, 8)
SMALL = Size(6, 5)

# Each state has a shape of its own, so that nothing is told by colour alone.
_PLAIN = _Edge("╭─╮", "│", "╰─╯", "")
_CURSOR = _Edge("┏━┓", "┃", "┗━┛", "turn")
_BARRED = _Edge("╭┄╮", "┆", "╰┄╯", "faint")


def draw(face: Face, size: Size) -> list[Line]:
    name = rank_name(rank(face.card))
    symbol = SUIT_SYMBOLS[suit(face.card)]
    if size is LARGE:
        inside = [f"{name:<7}", " " * 7, f"{symbol:^7}", " " * 7, f"{name:>7}"]
    else:
        inside = [f" {name:<3}", f"  {symbol} "]

    edge = _edge(face)
    click = CardClick(face.card)
    side = Piece(edge.side, edge.style, click)

    def across(shape: str) -> Line:
        left, run, right = tuple(shape)
        return [Piece(left + run * (size.width - 2) + right, edge.style, click)]

    middle = [[side, Piece(row, _ink(face), click), side] for row in inside]
    card = [across(edge.top), *middle, across(edge.bottom)]
    gap = [Piece(" " * size.width, "", click)]
    return [*card, gap] if face.raised else [gap, *card]


def _edge(face: Face) -> _Edge:
    if face.cursor:
        return _CURSOR
    return _BARRED if face.barred else _PLAIN


def _ink(face: Face) -> str:
    weight = "faint" if face.barred else "strong"
    is_red = SUIT_SYMBOLS[suit(face.card)] in "♦♥"
    return f"{weight} red" if is_red else weight


def fan(faces: Sequence[Face], width: int, height: int) -> list[Line]:
    """A hand of cards, in no more than `height` lines if it can be done."""
    if not faces:
        return []
    room_each = (width - 2) // len(faces)
    for size in (LARGE, SMALL):
        if size.height <= height and size.width <= room_each:
            return _side_by_side(faces, size, gap=min(2, room_each - size.width))
    return _as_text(faces, width)


def _side_by_side(faces: Sequence[Face], size: Size, gap: int) -> list[Line]:
    lines = [[blank(2)] for _ in range(size.height)]
    for face in faces:
        for line, part in zip(lines, draw(face, size), strict=True):
            line += [*part, blank(gap)]
    return lines


def _as_text(faces: Sequence[Face], width: int) -> list[Line]:
    lines = [[blank(1)]]
    for face in faces:
        name = show([face.card])
        if face.raised:
            marked = f"[{name}]"
        elif face.barred:
            marked = f"·{name}·"
        else:
            marked = f" {name} "
        style = f"chosen {_ink(face)}" if face.cursor else _ink(face)
        piece = Piece(marked, style, CardClick(face.card))
        if cells([*lines[-1], piece]) > width:
            lines.append([blank(1)])
        lines[-1].append(piece)
    return lines


def line_up(shown: Sequence[Shown], width: int, height: int) -> list[Line]:
    """One card each, with its owner's name under it, and those that count picked out."""
    column = min(14, (width - 2) // len(shown))
    size = LARGE if height >= LARGE.height and width >= 70 else SMALL
    if height < size.height or column < size.width:
        return []
    lines = [[blank(1)] for _ in range(size.height)]
    for owner, card, counts in shown:
        _gap, *drawn = draw(Face(card, cursor=counts), size)
        label = [Piece(owner, "strong" if counts else "")]
        for line, part in zip(lines, [*drawn, label], strict=True):
            line += centre(part, column)
    return lines
