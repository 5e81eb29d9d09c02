"""Cards, drawn as large as there is room for."""

from collections.abc import Sequence
from typing import NamedTuple

from fichead_net.rules.cards import SUIT_SYMBOLS, Card, rank, rank_name, show, suit
from fichead_net.ui.screen.paint import Line, Piece, cells, centre


class Face(NamedTuple):
    card: Card
    raised: bool = False
    cursor: bool = False
    barred: bool = False  # it cannot be played


# Each state has a shape of its own, so that nothing is told by colour alone.
PLAIN, CURSOR, BARRED = "╭─╮│╰╯", "┏━┓┃┗┛", "╭┄╮┆╰╯"


def draw(face: Face, large: bool, click: str = "") -> list[Line]:
    name, symbol = rank_name(rank(face.card)), SUIT_SYMBOLS[suit(face.card)]
    inside = [f"{name:<7}", " " * 7, f"{symbol:^7}", " " * 7, f"{name:>7}"]
    inside = inside if large else [f" {name:<3}", f"  {symbol} "]
    a, flat, b, side, c, d = list(CURSOR if face.cursor else BARRED if face.barred else PLAIN)
    edge = "turn" if face.cursor else "faint" if face.barred else ""
    ink = ("faint" if face.barred else "strong") + " red" * (symbol in "♦♥")
    across = flat * len(inside[0])
    rows = [
        [Piece(a + across + b, edge, click)],
        *(
            [Piece(side, edge, click), Piece(row, ink, click), Piece(side, edge, click)]
            for row in inside
        ),
        [Piece(c + across + d, edge, click)],
    ]
    gap = [[Piece(" " * (len(across) + 2), "", click)]]
    return rows + gap if face.raised else gap + rows


def fan(faces: Sequence[Face], width: int, height: int) -> list[Line]:
    """A hand of cards, in no more than `height` lines if it can be done."""
    for large, wide, high in ((True, 9, 8), (False, 6, 5)):
        if high <= height and faces and (gap := min(2, (width - 2) // len(faces) - wide)) >= 0:
            drawn = [draw(face, large, f"card:{at}") for at, face in enumerate(faces)]
            return [
                [
                    Piece("  "),
                    *(piece for card in drawn for piece in [*card[row], Piece(" " * gap)]),
                ]
                for row in range(high)
            ]
    lines: list[Line] = [[Piece(" ")]]
    for at, face in enumerate(faces):
        left, right = "[]" if face.raised else "··" if face.barred else "  "
        style = " ".join(["chosen" * face.cursor, "faint" if face.barred else "strong"])
        red = " red" * (SUIT_SYMBOLS[suit(face.card)] in "♦♥")
        piece = Piece(left + show([face.card]) + right, style + red, f"card:{at}")
        if cells([*lines[-1], piece]) > width:
            lines.append([Piece(" ")])
        lines[-1].append(piece)
    return lines


def line_up(shown: Sequence[tuple[str, Card, bool]], width: int, height: int) -> list[Line]:
    """One card each, with its owner's name under it, and those that count picked out."""
    column, large = min(14, (width - 2) // len(shown)), height >= 8 and width >= 70
    if height < 5 or column < 6:
        return []
    rows: list[Line] = [[Piece(" ")] for _ in range(8 if large else 5)]
    for name, card, counts in shown:
        drawn = draw(Face(card, cursor=counts), large)[1:]
        for row, line in zip(rows, [*drawn, [Piece(name, "strong" * counts)]], strict=True):
            row += centre(line, column)
    return rows
