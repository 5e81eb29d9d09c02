"""The top line of a game: which hand it is, and the tick."""

from fichead_net.board.board import Board
from fichead_net.screen.toolkit.keys import Char
from fichead_net.screen.toolkit.paint import Line, Piece, cells, text, title
from fichead_net.seat.view import View
from fichead_net.ui import solo
from fichead_net.ui.model import checks, players

CHECKS_KEY = Char("=")


def header(view: View, board: Board, width: int) -> Line:
    if solo.is_solo(view):
        return title(solo.title_of(view), text("a practice hand", "faint"), width)
    result = players.last_result(board)
    number = result.number if result else board.hand.number
    where = "game over" if view.over else f"hand {number}"
    right = [checks.tick(view, board)._replace(click=CHECKS_KEY)]
    key = [
        Piece(f"  {CHECKS_KEY.text}", "strong", CHECKS_KEY),
        Piece(" details", "faint", CHECKS_KEY),
    ]
    if len(where) + cells(right + key) + 6 <= width:
        right += key
    return title(where, right, width)
