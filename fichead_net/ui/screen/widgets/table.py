"""The table during a game, laid out for the window's size. It draws, and knows nothing of keys."""

from msgspec import Struct

from fichead_net.board.board import Board
from fichead_net.board.news import Drew
from fichead_net.seat.view import View
from fichead_net.ui.screen.motion import STILL
from fichead_net.ui.screen.paint import Line, Piece
from fichead_net.ui.screen.widgets import players, scene
from fichead_net.ui.screen.widgets.cards import Face
from fichead_net.ui.screen.widgets.header import header
from fichead_net.ui.screen.widgets.log import Log
from fichead_net.ui.screen.widgets.score_sheet import side_pane


class Scene(Struct, frozen=True, kw_only=True):
    """All that is drawn."""

    view: View
    board: Board
    now: float  # on the clock of the view's deadlines
    log: Log
    faces: list[Face]  # my hand
    drew: Drew | None
    status: Piece
    entry: Line
    keys: Line


def paint(given: Scene, width: int, height: int) -> list[Line]:
    view = given.view
    board = given.board
    shown = scene.Scene(
        header=header(view, board, width),
        table=players.table_of(view, board, given.drew, STILL, given.now),
        side=side_pane(board, board.closed, view.seat, given.log.paint),
        talk=given.log.paint,
        status=[given.status],
        faces=given.faces,
        entry=given.entry,
        keys=given.keys,
    )
    return scene.paint(shown, width, height)
