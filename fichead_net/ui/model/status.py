"""The one sentence that says what is happening at the table now."""

from fichead_net.board.board import Board, Stage
from fichead_net.board.news import Drew
from fichead_net.options import Route
from fichead_net.reports.narrator import Narrator
from fichead_net.rules.hand import Phase
from fichead_net.seat.view import BoardView, Plan, View
from fichead_net.ui import company, narration, waiting
from fichead_net.ui.model import players
from fichead_net.ui.model.words import Words

LAST_TRICK = "The last trick: the highest card loses."


def status(view: BoardView, drew: Drew | None, now: float) -> Words:
    """The status sentence: the first of these that applies, the most pressing first."""
    board = view.board
    narrator = Narrator(board.names, view.seat)
    if not view.connected:
        return Words(narration.OUT_OF_REACH, "bad")
    if view.room and view.room.paused:
        how = "Press esc to carry on." if view.host and view.name else "The host can carry on."
        return Words(f"The game is paused. {how}", "doubt strong")
    if view.my_turn and view.situation and view.seat is not None:
        prompt = narration.prompt(view.situation)
        if waiting.is_hurried(view, view.seat):
            prompt = f"The host is hurrying you. {prompt}"
        left = waiting.seconds_left(view, view.seat, now)
        return Words(prompt if left is None else f"{prompt} {players.clock(left)} left.", "prompt")
    if view.history and view.awaited:
        left = waiting.time_left(view, now)
        absence = waiting.absence(view, None if left is None else players.clock(left))
        choices = (
            " Press esc for your choices." if waiting.remedies(view) and _has_keys(view) else ""
        )
        return Words(absence + choices, "doubt")
    if urging := _urging(view, now):
        return Words(urging, "doubt")
    if view.plan is Plan.GO_HOME and view.run_by_host:
        return Words("Going home. The host's computer finishes the hand for you.", "note strong")
    if view.plan is Plan.GO_HOME:
        until = "game" if view.host else "hand"
        return Words(
            f"Going home. Leave this open: it closes when the {until} ends.", "note strong"
        )
    if result := players.last_result(board):
        return Words(narrator.loss(result), "strong")
    if view.playing and view.seat in board.held:
        return Words("The table is playing your seat. You are back in from the next hand.", "doubt")
    if drew and board.stage in (Stage.SHUFFLE, Stage.LOCK):
        return Words(_tie_in(drew, narrator) + narrator.draw(drew), "strong")
    if board.stage is Stage.MOVE and board.hand.turn != view.seat:
        return Words(_as_onlooker(view) + _whose_move(board))
    if board.stage is Stage.CLOSE:
        return Words(LAST_TRICK, "strong")
    if board.is_dealt:
        return Words(_as_onlooker(view))
    return Words("Everyone is adding to the shuffle…")


def _has_keys(view: View) -> bool:
    """Whether the viewer is at a terminal. A view with no name is a television's or the host's."""
    return bool(view.name) and view.route is not Route.PHONE


def _tie_in(drew: Drew, narrator: Narrator) -> str:
    """Words for a tie in the draw, or the dealer's card would seem to have beaten higher ones."""
    if len(drew.rounds) == 1:
        return ""
    return f"{narrator.who(*(play.seat for play in drew.rounds[1]))} tied, and drew again. "


def _whose_move(board: Board) -> str:
    name = board.names[board.hand.turn]
    if board.hand.tricks and not board.hand.trick:
        return f"{name} took the trick, and leads next."
    return f"Waiting for {name} to {_next_move(board)}."


def _urging(view: BoardView, now: float) -> str:
    """Words for another player who is taking long. Empty if none is."""
    seat = waiting.idler(view)
    if seat is None:
        return ""
    name = view.board.names[seat]
    left = waiting.seconds_left(view, seat, now)
    if left is not None and waiting.is_hurried(view, seat):
        return f"The host is hurrying {name}: {players.clock(left)} left. Then a bot plays."
    if view.long_wait:
        can = "nudge or hurry" if view.host else "nudge"
        how = f" Press esc to {can} them." if _has_keys(view) else ""
        return f"Still waiting for {name} to {_next_move(view.board)}.{how}"
    return ""


def _as_onlooker(view: View) -> str:
    if view.playing or not view.name:  # a television or the host's view has no name
        return ""
    if view.seat is not None:
        return "You are out. "
    place = company.own_place(view)
    return f"Watching. {place} " if place else "Watching. "


def _next_move(board: Board) -> str:
    if board.hand.phase is Phase.EXCHANGE:
        return "swap"
    return "play" if board.hand.trick else "lead"
