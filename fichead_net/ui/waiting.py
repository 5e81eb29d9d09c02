"""Who is holding the game up, for how long, and what can be done about it."""

from math import ceil

from fichead_net.board.board import Board, Stage
from fichead_net.seat.view import View, Wish
from fichead_net.text import listing
from fichead_net.transcript.entries import DealKind
from fichead_net.ui.questions import Answer
from fichead_net.wire.limits import TIME_TO_HURRY
from fichead_net.wire.messages import Status
from fichead_net.wire.orders import Call, DropPlayer, HurryUp


def duration(seconds: float) -> str:
    """
    >>> duration(300), duration(61), duration(0.5)
    ('5 minutes', '1 minute 1 second', '1 second')
    """
    minutes, rest = divmod(max(0, ceil(seconds)), 60)
    parts = []
    if minutes:
        parts.append("1 minute" if minutes == 1 else f"{minutes} minutes")
    if rest or not minutes:
        parts.append("1 second" if rest == 1 else f"{rest} seconds")
    return " ".join(parts)


def time_left(view: View, now: float) -> int:
    """Seconds until the table goes on without the first of those whom it awaits."""
    return max(0, ceil(min(view.deadlines[seat] for seat in view.awaited) - now))


def absence(view: View, board: Board, time: str) -> str:
    """For a view in which someone is awaited. `time` is the time left, in any form."""
    return f"Waiting {time} for {_absent(view, board)} to come back. Then {_going_on(view, board)}."


def is_hurried(view: View, seat: int) -> bool:
    member = view.member(seat)
    return member is not None and member.status == Status.HURRIED and seat in view.deadlines


def idler(view: View) -> int | None:
    """The other person who is here and on turn, if there is one."""
    board = view.board
    if board is None or board.stage is not Stage.MOVE or (view.room and view.room.paused):
        return None
    seat = board.hand.turn
    member = view.member(seat)
    return None if seat == view.seat or member is None or member.away or member.bot else seat


def remedies(view: View, hosting: bool) -> list[Answer]:
    """What this player can do, other than wait."""
    board = view.board
    if board is None:
        return []
    if view.awaited:
        return _for_absence(view, board) if hosting else []
    seat = idler(view)
    if seat is None:
        return []
    name = board.names[seat]
    found = [Answer(f"Nudge {name}", Wish.NUDGE, "It rings their bell.")]
    if hosting and not is_hurried(view, seat):
        price = f"After {TIME_TO_HURRY:.0f} seconds a stand-in plays for them."
        found.append(Answer(f"Hurry {name}", HurryUp(), price))
    return found


def dropping(name: str, view: View) -> Answer:
    if _is_blind(view):
        return Answer(f"Drop {name}", DropPlayer(name), "They forfeit, and the hand is void.")
    return Answer(
        f"Drop {name}", DropPlayer(name), "They are out of this game, on your word alone."
    )


def is_newly_awaited(before: View, view: View) -> bool:
    return not set(view.awaited) <= set(before.awaited)


def _for_absence(view: View, board: Board) -> list[Answer]:
    price = f"{_going_on(view, board).capitalize()}."
    found = [Answer(f"Go on without {_absent(view, board)}", Call.GO_ON, price)]
    if board.stage is not Stage.DRAW:
        members = (view.member(seat) for seat in view.awaited)
        found += [dropping(member.name, view) for member in members if member]
    return found


def _absent(view: View, board: Board) -> str:
    return listing(board.names[seat] for seat in view.awaited)


def _going_on(view: View, board: Board) -> str:
    if board.stage is Stage.DRAW:
        return "the game is called off"
    if _is_blind(view):
        return "they forfeit, and the hand is void"
    if board.stage is Stage.MOVE:
        return "a stand-in plays for them"
    return "hands are unproven until they are back"


def _is_blind(view: View) -> bool:
    return view.room is not None and view.room.terms.deal is DealKind.BLIND
