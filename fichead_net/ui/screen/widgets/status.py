"""The one sentence that says what is happening at the table now."""

from fichead_net.board.board import Board, Stage
from fichead_net.board.news import Drew
from fichead_net.rules.hand import Phase
from fichead_net.seat.view import View
from fichead_net.text import listing
from fichead_net.ui import narration
from fichead_net.ui.screen.paint import Piece
from fichead_net.ui.screen.widgets import players


def status(view: View, board: Board, drew: Drew | None, now: float) -> Piece:
    """The first of these that applies, so the most pressing comes first."""
    narrator = narration.Narrator(board.names, view.seat)
    if not view.connected:
        return Piece(narration.OUT_OF_REACH, "bad")
    if view.room and view.room.paused:
        hosting = any(one.host and one.name == view.name for one in view.room.members)
        how = "Press esc to carry on." if hosting else "The host can carry on."
        return Piece(f"The game is paused. {how}", "doubt strong")
    if view.my_turn and view.situation and view.seat is not None:
        prompt = narration.prompt(view.situation)
        left = players.seconds_left(view, view.seat, now)
        return Piece(prompt if left is None else f"{prompt} {players.clock(left)} left.", "turn")
    away = [seat for seat in board.waiting_for if (one := view.member(seat)) and one.away]
    if away and (left := players.seconds_left(view, away[0], now)):
        names = listing(board.names[seat] for seat in away)
        return Piece(f"Waiting {players.clock(left)} for {names} to come back.", "doubt")
    if closed := players.showdown(board):
        return Piece(narrator.loss(closed), "strong")
    if drew and board.stage is Stage.SHUFFLE:
        return Piece(narrator.draw(drew), "strong")
    if board.stage is Stage.MOVE and board.hand.turn != view.seat:
        waiting = f"Waiting for {board.names[board.hand.turn]} to {_next_move(board)}."
        return Piece(_as_onlooker(view) + waiting)
    if board.stage is Stage.CLOSE:
        return Piece("The last trick: the highest card loses.", "strong")
    if players.in_play(board):
        return Piece(_as_onlooker(view))
    return Piece("Everyone is adding to the shuffle…")


def _as_onlooker(view: View) -> str:
    if view.playing:
        return ""
    return "Watching. " if view.seat is None else "You are out. "


def _next_move(board: Board) -> str:
    if board.hand.phase is Phase.EXCHANGE:
        return "swap"
    return "play" if board.hand.trick else "lead"
