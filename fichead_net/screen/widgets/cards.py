"""Cards, drawn as large as there is room for: in a hand, on the table, or within a line."""

from collections.abc import Sequence
from typing import NamedTuple

from fichead_net.rules.cards import ACE, SUIT_SYMBOLS, Card, rank, rank_name, show, suit
from fichead_net.screen.toolkit.keys import CardClick
from fichead_net.screen.toolkit.paint import Line, Piece, blank, cells
from fichead_net.ui.model.tableau import Blank, Mark


class Face(NamedTuple):
    """A card in a hand, and how it is to stand out."""

    card: Card
    raised: bool = False
    cursor: bool = False
    barred: bool = False  # it cannot be played


class Size(NamedTuple):
    """The room that a card takes."""

    width: int
    height: int


class Edge(NamedTuple):
    """How a card is outlined. Each has a shape of its own, so nothing is told by colour alone."""

    top: str  # the left corner, the run, the right corner
    side: str
    bottom: str
    ink: str
    ground: str
    brackets: str  # what stands for it within a line


LARGE = Size(9, 7)
SMALL = Size(6, 4)
_HELD = Size(4, 3)

PLAIN = Edge("╭─╮", "│", "╰─╯", "edge", "card", "  ")
BEST = Edge("┏━┓", "┃", "┗━┛", "strong", "card best", "[]")
LOSING = Edge("╔═╗", "║", "╚═╝", "strong red", "card losing", "()")
EDGES = {Mark.PLAIN: PLAIN, Mark.BEST: BEST, Mark.LOSING: LOSING}
_CURSOR = Edge("┏━┓", "┃", "┗━┛", "turn", "card", "  ")
# A card that cannot be played has no background colour, so it fades in light and dark themes.
_BARRED = Edge("╭┄╮", "┆", "╰┄╯", "faint", "", "··")
_CURSOR_ON_BARRED = Edge("┏┅┓", "┇", "┗┅┛", "turn", "", "··")
_BACK = PLAIN._replace(ink="", ground="card back")

# The middle of a large card, by rank. Each * is a pip.
_COURT = ("┌───┐", "│ * │", "└───┘")
_PIPS = {
    2: ("*", "", "*"),
    3: ("*", "*", "*"),
    4: ("*   *", "", "*   *"),
    5: ("*   *", "*", "*   *"),
    6: ("*   *", "*   *", "*   *"),
    7: ("*   *", "* * *", "*   *"),
    8: ("* * *", "*   *", "* * *"),
    9: ("* * *", "* * *", "* * *"),
    10: ("* * *", "* * * *", "* * *"),
    ACE: ("", "*", ""),
}


def _name(card: Card | Blank) -> str:
    return " " if isinstance(card, Blank) else rank_name(rank(card))


def _ink(card: Card | Blank, edge: Edge) -> str:
    if isinstance(card, Blank):
        return edge.ground
    weight = "strong" if edge.ground else "faint"
    colour = "red" if SUIT_SYMBOLS[suit(card)] in "♦♥" else ""
    return f"{weight} {colour} {edge.ground}"


def _inside(card: Card | Blank, size: Size, width: int) -> list[str]:
    """What is within the edge. Where only a strip shows, that is the corner's rank and suit."""
    rows = size.height - 2
    if isinstance(card, Blank):
        return [("░" if card is Blank.BACK else " ") * width] * rows
    name = _name(card)
    symbol = SUIT_SYMBOLS[suit(card)]
    if width < size.width - 2:
        inside = [name, symbol, "", "", ""][:rows]
    elif size is SMALL:
        inside = [f" {name}", f"  {symbol}"]
    else:
        pips = [row.replace("*", symbol).center(width) for row in _PIPS.get(rank(card), _COURT)]
        inside = [name, *pips, name.rjust(width)]
    return [row.ljust(width) for row in inside]


def _draw(card: Card | Blank, edge: Edge, size: Size, inside: int, *, whole: bool) -> list[Line]:
    """Draw a card. One that is not `whole` has its right side under the next."""
    if isinstance(card, Blank):
        edge = _BACK if card is Blank.BACK else _BARRED
    style = f"{edge.ink} {edge.ground}"

    def across(shape: str) -> Line:
        left, run, right = tuple(shape)
        return [Piece(left + run * inside + (right if whole else ""), style)]

    side = Piece(edge.side, style)
    middle = [[side, Piece(row, _ink(card, edge))] for row in _inside(card, size, inside)]
    if whole:
        middle = [[*row, side] for row in middle]
    return [across(edge.top), *middle, across(edge.bottom)]


def laid(cards: Sequence[Card | Blank], edge: Edge, size: Size, width: int) -> list[Line]:
    """One play on the table. Its cards overlap as far as they must, and every rank shows."""
    lines: list[Line] = [[] for _ in range(size.height)]
    insides = _insides(cards, size, width)
    for number, (card, inside) in enumerate(zip(cards, insides, strict=True), 1):
        drawn = _draw(card, edge, size, inside, whole=number == len(cards))
        for line, part in zip(lines, drawn, strict=True):
            line += part
    return lines


def face_down(count: int, width: int) -> list[Line]:
    """Someone else's hand. It is smaller than a play, so that it is not taken for one."""
    under = min(count - 1, width - _HELD.width - 2)
    top = _draw(Blank.BACK, _BACK, _HELD, _HELD.width - 2, whole=True)
    edges = _draw(Blank.BACK, _BACK, _HELD, 0, whole=False)
    return [edge * under + card for edge, card in zip(edges, top, strict=True)]


def _insides(cards: Sequence[Card | Blank], size: Size, width: int) -> list[int]:
    """How much shows of each card, leaving a gap to the next player's if it can be done."""
    if not cards:
        return []
    least = [len(_name(card)) for card in cards]
    room = width - 1 - (len(cards) + 1)  # less the gap, and the edges
    for under in ([2] * (len(cards) - 1), least[:-1]):
        top = min(size.width - 2, room - sum(under))
        if top >= 2:
            return [*under, top]
    return least


def chip(card: Card | Blank, edge: Edge = PLAIN, *, suits: bool = True) -> Piece:
    """A card within a line of text."""
    if card is Blank.BACK:
        return Piece("░░" if suits else "░", _BACK.ground)
    if card is Blank.FOLD:
        return Piece("fold" if suits else "F", "doubt")
    if card is Blank.SLOT:
        return Piece("__" if suits else "_", "faint")
    return Piece(show([card]) if suits else _name(card), _ink(card, edge))


def chips(cards: Sequence[Card | Blank], edge: Edge = PLAIN, *, suits: bool = True) -> Line:
    line = []
    for card in cards:
        line += [blank(1), chip(card, edge, suits=suits)]
    return line[1:]


def fan(faces: Sequence[Face], width: int, height: int) -> list[Line]:
    """A hand of cards, centred, in no more than `height` lines if it can be done.

    The first line is for cards to be raised into.
    """
    if not faces:
        return []
    room_each = (width - 2) // len(faces)
    for size in (LARGE, SMALL):
        if size.height < height and size.width <= room_each:
            return _side_by_side(faces, size, min(2, room_each - size.width), width)
    with_suits = _as_text(faces, width, suits=True)
    return with_suits if len(with_suits) <= height else _as_text(faces, width, suits=False)


def _edge(face: Face) -> Edge:
    if face.cursor:
        return _CURSOR_ON_BARRED if face.barred else _CURSOR
    return _BARRED if face.barred else PLAIN


def _side_by_side(faces: Sequence[Face], size: Size, gap: int, width: int) -> list[Line]:
    margin = (width + gap - len(faces) * (size.width + gap)) // 2
    lines = [[blank(margin)] for _ in range(size.height + 1)]
    for face in faces:
        click = CardClick(face.card)
        card = _draw(face.card, _edge(face), size, size.width - 2, whole=True)
        space = [blank(size.width)]
        drawn = [*card, space] if face.raised else [space, *card]
        for line, part in zip(lines, drawn, strict=True):
            line += [Piece(words, style, click) for words, style, _ in part]
            line.append(blank(gap))
    return [line[:-1] for line in lines]


def _as_text(faces: Sequence[Face], width: int, *, suits: bool) -> list[Line]:
    lines = [[blank(1)]]
    for face in faces:
        edge = _BARRED if face.barred else PLAIN
        if face.raised:
            edge = BEST
        name, style, _ = chip(face.card, edge, suits=suits)
        left, right = tuple(edge.brackets)
        if face.cursor:
            style += " chosen"
        click = CardClick(face.card)
        mark = "strong" if face.raised else "faint"
        card = [Piece(left, mark, click), Piece(name, style, click), Piece(right, mark, click)]
        if cells(lines[-1] + card) > width:
            lines.append([blank(1)])
        lines[-1] += card
    return lines
