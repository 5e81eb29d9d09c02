"""Who lost each hand, and with what."""

from fichead_net.board.board import Board
from fichead_net.rules.cards import show
from fichead_net.rules.hand import losers
from fichead_net.ui.narration import Narrator
from fichead_net.ui.screen.paint import Line, Piece, clip, exactly, fit, text

WIDTH = 34
_NAMES = 14


def score_sheet(board: Board, me: int | None, height: int) -> list[Line]:
    """The latest hands that fit, with a line down their left."""
    who = Narrator(board.names, me).who
    rows = [
        [
            Piece(f"{closed.number:>4}  "),
            *fit(clip([Piece(who(play.seat))], _NAMES - 1), _NAMES),
            *fit(text(show(play.cards)), 4),
            Piece(f"{closed.after.scores[play.seat]:>3}  "),
            Piece("✓", "good") if closed.proven else Piece("?", "doubt"),
        ]
        for closed in board.closed
        for play in losers(closed.showdown)
    ]
    headings = [Piece(f"hand  {'lost by':<{_NAMES}}card pts", "faint")]
    latest = rows[max(0, len(rows) + 1 - height) :]
    return [[Piece("│ ", "faint"), *line] for line in exactly([headings, *latest], height)]
