"""The table as one guest sees it now: the Board, with who is away and whose clock is running."""

from math import inf

from msgspec.structs import replace

from fichead_net.board.board import Board, Stage
from fichead_net.board.news import Drew, Folded, HandResult
from fichead_net.seat.view import BoardView, View
from fichead_net.ui import company, waiting
from fichead_net.ui.model import tableau
from fichead_net.ui.model.motion import Frame
from fichead_net.ui.model.tableau import Tableau
from fichead_net.ui.model.words import NOTHING, Words
from fichead_net.wire.messages import Status

_RULINGS: dict[str, str] = {Status.DROPPED: "dropped", Status.GONE_HOME: "gone home"}


def last_result(board: Board) -> HandResult | None:
    """The last hand's result, which stays on show until the next is dealt."""
    return None if board.is_dealt or not board.game.hands_played else board.results[-1]


def next_tick(view: View, now: float) -> float | None:
    """Seconds until some clock on the screen changes. None if none is running."""
    if not view.connected:
        return None
    ends = [*view.deadlines.values(), view.starts_at or inf]
    return min(((at - now) % 1 for at in ends if now < at < inf), default=None)


def clock(seconds: int) -> str:
    """
    >>> clock(62)
    '1:02'
    """
    return f"{seconds // 60}:{seconds % 60:02}"


def table_of(view: BoardView, drew: Drew | None, frame: Frame, now: float) -> Tableau:
    table = _cards_on(view.board, view.seat, drew, frame)
    places = (
        replace(place, note=_note(view, seat, now), tag=place.tag or _tag(view, seat))
        for seat, place in enumerate(table.places)
    )
    return replace(table, places=tuple(places))


def _tag(view: BoardView, seat: int) -> str:
    member = view.member(seat)
    return company.tag(member.name, view.room) if view.room and member else ""


def _cards_on(board: Board, me: int | None, drew: Drew | None, frame: Frame) -> Tableau:
    if board.is_dealt:
        return tableau.in_hand(board, board.game, board.hand, me, swept=frame.swept)
    closed = last_result(board)
    if isinstance(closed, Folded):
        return tableau.at_fold(board, closed, me)
    if closed:
        if frame.turned is not None:
            return tableau.turning_over(board, closed, me, frame.turned)
        return tableau.at_showdown(board, closed, me, frame.scored)
    if drew and board.stage is not Stage.DRAW:
        return tableau.at_draw(board, drew, me)
    return replace(tableau.seated(board, board.game, me), middle="Shuffling…")


def _note(view: BoardView, seat: int, now: float) -> Words:
    """The one thing that most needs saying about a seat."""
    board = view.board
    member = view.member(seat)
    left = waiting.seconds_left(view, seat, now)
    countdown = "" if left is None else f" {clock(left)}"
    if member and member.status in _RULINGS:
        return Words(_RULINGS[member.status], "doubt")
    if seat not in board.game.live:
        return NOTHING
    if seat in board.leaving:
        return Words("leaving", "doubt")
    if seat in board.held:
        return Words("away, held" if member and member.away else "back next hand", "doubt strong")
    if member and member.away:
        return Words(f"away{countdown}", "doubt strong")
    if member and member.status == Status.HURRIED:
        return Words(f"hurried{countdown}", "doubt strong")
    return Words(countdown.strip(), "turn") if countdown else NOTHING
