"""The one sentence that says what is happening at the table now."""

from fichead_net.board.board import Board, Stage
from fichead_net.board.news import Drew
from fichead_net.rules.hand import Phase
from fichead_net.screen.toolkit.paint import Piece
from fichead_net.seat.view import Plan, View
from fichead_net.ui import company, narration, waiting
from fichead_net.ui.model import players

LAST_TRICK = "The last trick: the highest card loses."


def status(view: View, board: Board, drew: Drew | None, now: float, hosting: bool = False) -> Piece:
    """The first of these that applies, so the most pressing comes first."""
    narrator = narration.Narrator(board.names, view.seat)
    if not view.connected:
        return Piece(narration.OUT_OF_REACH, "bad")
    if view.room and view.room.paused:
        how = "Press esc to carry on." if hosting else "The host can carry on."
        return Piece(f"The game is paused. {how}", "doubt strong")
    if view.my_turn and view.situation and view.seat is not None:
        prompt = narration.prompt(view.situation)
        if waiting.is_hurried(view, view.seat):
            prompt = f"The host is hurrying you. {prompt}"
        left = players.seconds_left(view, view.seat, now)
        return Piece(prompt if left is None else f"{prompt} {players.clock(left)} left.", "prompt")
    if view.awaited:
        left = waiting.time_left(view, now)
        absence = waiting.absence(view, board, None if left is None else players.clock(left))
        choices = " Press esc for your choices." if waiting.remedies(view, hosting) else ""
        return Piece(absence + choices, "doubt")
    if urging := _urging(view, board, now, hosting):
        return Piece(urging, "doubt")
    if view.plan is Plan.GO_HOME:
        until = "game" if hosting else "hand"
        return Piece(
            f"Going home. Leave this open: it closes when the {until} ends.", "note strong"
        )
    if result := players.last_result(board):
        return Piece(narrator.loss(result), "strong")
    if view.playing and view.seat in board.held:
        return Piece("The table is playing your seat. You are back in from the next hand.", "doubt")
    if drew and board.stage in (Stage.SHUFFLE, Stage.LOCK):
        return Piece(_tie_in(drew, narrator) + narrator.draw(drew), "strong")
    if board.stage is Stage.MOVE and board.hand.turn != view.seat:
        return Piece(_as_onlooker(view) + _whose_move(board))
    if board.stage is Stage.CLOSE:
        return Piece(LAST_TRICK, "strong")
    if players.in_play(board):
        return Piece(_as_onlooker(view))
    return Piece("Everyone is adding to the shuffle…")


def _tie_in(drew: Drew, narrator: narration.Narrator) -> str:
    """Or the dealer's card would seem to have beaten higher ones."""
    if len(drew.rounds) == 1:
        return ""
    return f"{narrator.who(*(play.seat for play in drew.rounds[1]))} tied, and drew again. "


def _whose_move(board: Board) -> str:
    name = board.names[board.hand.turn]
    if board.hand.tricks and not board.hand.trick:
        return f"{name} took the trick, and leads next."
    return f"Waiting for {name} to {_next_move(board)}."


def _urging(view: View, board: Board, now: float, hosting: bool) -> str:
    """Empty unless another player is taking long."""
    seat = waiting.idler(view)
    if seat is None:
        return ""
    name = board.names[seat]
    left = players.seconds_left(view, seat, now)
    if left is not None and waiting.is_hurried(view, seat):
        return f"The host is hurrying {name}: {players.clock(left)} left. Then a stand-in plays."
    if view.long_wait:
        can = "nudge or hurry" if hosting else "nudge"
        return f"Still waiting for {name} to {_next_move(board)}. Press esc to {can} them."
    return ""


def _as_onlooker(view: View) -> str:
    if view.playing:
        return ""
    if view.seat is not None:
        return "You are out. "
    place = company.own_place(view)
    return f"Watching. {place} " if place else "Watching. "


def _next_move(board: Board) -> str:
    if board.hand.phase is Phase.EXCHANGE:
        return "swap"
    return "play" if board.hand.trick else "lead"
