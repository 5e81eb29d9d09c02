"""The score sheet: a column for each player, and a row for each hand."""

from collections.abc import Sequence

from fichead_net.board.board import Board
from fichead_net.board.news import Folded, HandResult
from fichead_net.reports.narrator import Narrator
from fichead_net.rules.cards import show
from fichead_net.rules.hand import losers
from fichead_net.screen.toolkit.paint import (
    Line,
    Piece,
    blank,
    centre,
    clip,
    exactly,
    heading,
    text,
)
from fichead_net.screen.widgets.scene import Pane

_NUMBER = 7  # cells for the hand's number
_FRAME = 3  # lines that are not hands


def score_sheet(
    board: Board, hands: Sequence[HandResult], me: int | None, width: int
) -> list[Line]:
    """The score sheet, with each losing card under its owner's name."""
    seats = range(len(board.names))
    column = min(12, (width - _NUMBER) // len(seats))
    who = Narrator(board.names, me).who

    def row(label: str, entries: Sequence[Line]) -> Line:
        line = [Piece(f"{label:>{_NUMBER - 1}} ", "faint")]
        for entry in entries:
            line += centre(clip(entry, column - 1), column)
        return line

    lines = [row("hand", [[Piece(who(seat), "strong")] for seat in seats])]
    for result in hands:
        marks = {seat: [Piece("·", "faint")] for seat in result.hand.order}
        if isinstance(result, Folded):
            marks[result.seat] = text("fold", "doubt")
        else:
            marks |= {play.seat: text(show(play.cards)) for play in losers(result.showdown)}
        lines.append(row(str(result.number), [marks.get(seat, []) for seat in seats]))
    scores = hands[-1].after.scores if hands else [0 for _ in seats]
    lines.append([blank(_NUMBER), Piece("─" * column * len(seats), "faint")])
    lines.append(row("", [[Piece(str(score), "strong")] for score in scores]))
    return lines


def side_pane(board: Board, hands: Sequence[HandResult], me: int | None, log: Pane) -> Pane:
    """The latest hands of the score sheet, and under them the log."""

    def paint(width: int, height: int) -> list[Line]:
        most = max(1, height // 2 - _FRAME - 2)
        sheet = score_sheet(board, hands[-most:], me, width - 1)
        top = [heading("Scores", width), *sheet, [], heading("Play", width)]
        return exactly([*top, *log(width, max(0, height - len(top)))], height)

    return paint
