"""Who is holding the game up, for how long, what follows, and what can be done about it."""

from math import ceil, inf, isclose

from fichead_net.board.board import Board, Stage
from fichead_net.orders import DropPlayer, HostOrder, HurryUp
from fichead_net.rules.game import FOLD_COST
from fichead_net.seat.view import BoardView, InGame, SeatRequest, View
from fichead_net.text import capitalised, listing
from fichead_net.ui.questions import PricedAction
from fichead_net.wire.limits import TIME_TO_HURRY
from fichead_net.wire.messages import Outcome, Status

SKEW = 2.0  # seconds by which a deadline may seem to move, just by being sent again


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


def time_left(view: InGame, now: float) -> int | None:
    """Seconds until the table goes on without someone. None if it waits for the host's word."""
    return seconds_left(view, _first_awaited(view), now)


def seconds_left(view: View, seat: int, now: float) -> int | None:
    """The seconds that a seat has left. None if it is not being timed.

    A clock does not start until the table's pause is over, and meanwhile it shows its whole time.
    """
    end = view.deadlines.get(seat, inf)
    if not (view.history and view.connected) or end == inf:
        return None
    left = end - max(now, view.clocks_start or now)
    return max(0, ceil(round(left, 2)))  # the wire's times are only to the millisecond


def absence(view: InGame, time: str | None) -> str:
    """Who is awaited, and what follows. `time` is the time left, in any form."""
    who = _names(view.board, view.awaited)
    if time is None:
        check = " No guest is connected: if that lasts, check your wifi." if view.host else ""
        return f"The game waits for {who}.{check}"
    what = "to come back" if any(map(view.is_away, view.awaited)) else "to answer"
    return f"Waiting {time} for {who} {what}. Then {_going_on(view)}."


def is_hurried(view: View, seat: int) -> bool:
    if view.history is None:
        return False
    return _status(view, seat) is Status.HURRIED and seat in view.deadlines


def idler(view: BoardView) -> int | None:
    """The other person who is here and on turn, if there is one."""
    if view.board.stage is not Stage.MOVE or (view.room and view.room.paused):
        return None
    seat = view.board.hand.turn
    member = view.member(seat)
    if member is None or member.away or member.bot:
        return None
    return None if seat == view.seat or seat in view.board.held else seat


def remedies(view: View) -> list[PricedAction]:
    """What this player can do, other than wait."""
    if view.history is None:
        return []
    if view.awaited:
        return _for_absence(view) if view.host else []
    seat = idler(view)
    if seat is None:
        return []
    name = view.board.names[seat]
    found = [PricedAction(f"Nudge {name}", SeatRequest.NUDGE, "It rings their bell.")]
    if view.host and not is_hurried(view, seat):
        price = f"After {TIME_TO_HURRY:.0f} seconds a bot plays for them."
        found.append(PricedAction(f"Hurry {name}", HurryUp(), price))
    return found


def dropping(name: str) -> PricedAction:
    price = f"The game goes on, and {name} is out of it after missing one whole hand."
    return PricedAction(f"Drop {name}", DropPlayer(name), price)


def is_newly_awaited(before: View, view: View) -> bool:
    return not set(view.awaited) <= set(before.awaited)


def has_changed(before: View, view: InGame) -> bool:
    """Whether a wait for a player has begun, or its deadline or its outcome has changed."""
    if before.history is None:
        return bool(view.awaited)

    def is_as_before(seat: int) -> bool:
        if seat not in before.awaited or before.outcomes[seat] != view.outcomes[seat]:
            return False
        return isclose(before.deadlines[seat], view.deadlines[seat], abs_tol=SKEW)

    return not all(map(is_as_before, view.awaited))


def _for_absence(view: InGame) -> list[PricedAction]:
    away = [seat for seat in view.awaited if view.is_away(seat)]
    found = []
    undecided = (Status.ORDINARY, Status.HURRIED)
    if missed := [seat for seat in away if _status(view, seat) in undecided]:
        price = f"{capitalised(_going_on(view))}."
        if view.outcomes[_first_awaited(view)] in (Outcome.FOLD, Outcome.FORFEIT) and view.room:
            price += (
                f" That waits until they have been gone {duration(view.room.terms.least_wait)}."
            )
        found.append(
            PricedAction(f"Go on without {_names(view.board, missed)}", HostOrder.GO_ON, price)
        )
    for seat in away:
        member = view.member(seat)
        is_no_different = view.outcomes[seat] in (Outcome.CALL_OFF, Outcome.FORFEIT)
        if member and member.status is not Status.DROPPED and not is_no_different:
            found.append(dropping(member.name))
    return found


def _going_on(view: InGame) -> str:
    """What the table does when its wait runs out. Every screen and offer gives these words."""
    board = view.board
    seat = _first_awaited(view)
    name = board.names[seat]
    match view.outcomes[seat]:
        case Outcome.CALL_OFF:
            return "the game is called off"
        case Outcome.STAND_IN:
            return f"a bot plays for {name} until they are back"
        case Outcome.NO_LINK:
            return f"hands are unproven until {name} is back"
        case Outcome.HOLD:
            return f"the table plays {name}'s seat until they are back"
        case Outcome.FOLD if seat in board.game.fold(seat, board.leaving).live:
            return f"{name} folds this hand, for {FOLD_COST} points"
        case Outcome.FOLD:
            return f"{name} folds this hand, for {FOLD_COST} points, and is out"
        case Outcome.FORFEIT:
            return f"{name} forfeits, and the hand is void"
        case Outcome.DROP:
            return f"{name} is out of the game"


def _first_awaited(view: InGame) -> int:
    """The seat whose deadline is first. Of equal ones, the first in the hand's order."""
    return min(view.awaited, key=view.deadlines.__getitem__)


def _names(board: Board, seats: list[int]) -> str:
    return listing(board.names[seat] for seat in seats)


def _status(view: InGame, seat: int) -> Status | None:
    member = view.member(seat)
    return member.status if member else None
