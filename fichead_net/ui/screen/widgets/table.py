"""The table during a game, laid out for the window's size. It draws, and knows nothing of keys."""

from msgspec import Struct

from fichead_net.board.board import Board
from fichead_net.board.news import Drew
from fichead_net.rules.cards import show
from fichead_net.rules.hand import losers
from fichead_net.seat.view import View
from fichead_net.ui.narration import Narrator
from fichead_net.ui.screen.paint import Line, Piece, beside, cells, exactly, rule, text, wrap
from fichead_net.ui.screen.widgets import cards, players, score_sheet
from fichead_net.ui.screen.widgets.cards import Face, Shown
from fichead_net.ui.screen.widgets.header import header
from fichead_net.ui.screen.widgets.log import Log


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


def paint(scene: Scene, width: int, height: int) -> list[Line]:
    if width < 56 or height < 15 + len(scene.board.names):
        return _small(scene, width, height)
    view = scene.view
    board = scene.board
    has_sheet = width >= 80 + score_sheet.WIDTH
    main_width = width - score_sheet.WIDTH if has_sheet else width
    seats = players.rows(view, board, main_width, scene.now)

    size = cards.LARGE if height >= 26 + len(seats) else cards.SMALL
    said = wrap(scene.status.text, width, scene.status.style)
    bottom = [
        rule(width),
        *exactly(said, max(2, len(said))),
        *exactly(_cards(scene, width, size.height), size.height),
        scene.entry,
    ]
    if height >= 18 + len(seats):
        bottom.append(rule(width))
    bottom.append(scene.keys)

    top = [header(view, board, width), rule(width)]
    room = height - len(top) - len(bottom)
    middle = [*seats, _rule_with_mark(view, main_width)]
    middle += scene.log.paint(main_width, room - len(middle))
    if has_sheet:
        middle = beside(middle, score_sheet.score_sheet(board, view.seat, room), main_width)
    return top + exactly(middle, room) + bottom


def _small(scene: Scene, width: int, height: int) -> list[Line]:
    said = wrap(scene.status.text, width, scene.status.style)
    bottom = [*said[:3], *cards.fan(scene.faces, width, 1), scene.entry]
    if height > 10:
        bottom.append(scene.keys)
    room = max(0, height - len(bottom) - 1)
    seats = players.brief_rows(scene.view, scene.board, width, room - 1, scene.now)[:room]
    log = scene.log.paint(width, room - len(seats))
    return [header(scene.view, scene.board, width), *seats, *log, *bottom]


def _rule_with_mark(view: View, width: int) -> Line:
    if view.history is None:
        return rule(width)
    label = text(f" table mark {show(view.history.charter.mark)} ", "faint")
    if cells(label) + 6 > width:
        return rule(width)
    return [*rule(width - cells(label) - 2), *label, Piece("──", "faint")]


def _cards(scene: Scene, width: int, height: int) -> list[Line]:
    """My hand. With none, whichever cards on the table matter most."""
    board = scene.board
    if scene.faces:
        return cards.fan(scene.faces, width, height)
    if closed := players.showdown(board):
        plays = closed.showdown.plays
        counted = [play.seat for play in losers(closed.showdown)]
    elif scene.drew and not players.in_play(board):
        plays = scene.drew.rounds[-1]
        counted = [scene.drew.dealer]
    elif trick := board.hand.trick:
        return cards.fan([Face(card) for card in trick.best.cards], width, height)
    else:
        return []
    who = Narrator(board.names, scene.view.seat).who
    by_seat = sorted(plays, key=lambda play: play.seat)
    shown = [Shown(who(play.seat), play.cards[0], play.seat in counted) for play in by_seat]
    return cards.line_up(shown, width, height)
