"""Who is ready for the next game, whom it waits for, and when it starts, in words."""

from math import ceil

from fichead_net.seat.view import Plan, SeatRequest, View
from fichead_net.text import counted, listing
from fichead_net.ui import company
from fichead_net.ui.questions import PricedAction
from fichead_net.wire.limits import TIME_TO_START


def ready(view: View) -> tuple[str, ...]:
    return view.room.ready or () if view.room else ()


def toggle(view: View) -> list[PricedAction]:
    """The Ready or Not ready action, in a list that is empty if neither applies."""
    room = view.room
    if room is None or not isinstance(room.ready, tuple) or view.plan is not Plan.PLAY:
        return []
    if view.playing or (view.host and not view.is_relied_on):
        return []
    if view.name in room.ready:
        return [PricedAction("Not ready", SeatRequest.UNREADY, "The next game waits for you.")]
    return [PricedAction("Ready", SeatRequest.READY, "The next game starts when everyone is.")]


def seconds_left(view: View, now: float) -> int | None:
    return None if view.starts_at is None else max(0, ceil(view.starts_at - now))


def last_seconds(view: View, now: float) -> int | None:
    """The count before a game, once it is in its last five seconds."""
    left = seconds_left(view, now)
    return left if left is not None and left <= TIME_TO_START else None


def in_words(view: View, now: float) -> str:
    """What the next game is waiting for."""
    room = view.room
    if room is None:
        return ""
    awaited = listing("you" if one == view.name else one for one in room.unready or [""])
    if (left := seconds_left(view, now)) is not None:
        starts = f"he game starts in {counted(left, 'second')}"
        if room.unready:
            return f"Waiting for {awaited}. Without a word, t{starts} anyway."
        return f"Everyone is ready. T{starts}."
    if ready(view):
        who = listing("you" if one == view.name else one for one in ready(view))
        return f"Ready: {who}. Waiting for {awaited or 'another player'}."
    return company.until_the_start(room)


def news(before: View, view: View, now: float) -> list[str]:
    """What to say, between games, when who is ready changes, or a countdown starts or stops."""

    def state(view: View) -> object:
        unready = view.room.unready if view.room and ready(view) else ()
        return ready(view), unready, view.starts_at is None

    is_starting = before.starts_at is not None and now >= before.starts_at - 1
    if company.game_is_on(view) or is_starting or state(before) == state(view):
        return []
    return [in_words(view, now)]
