"""Teaching in play: each part of the rules is shown the first few times that it is needed."""

from fichead_net.seat.view import View
from fichead_net.ui.answers import RULES

TIMES = 2


class Tips:
    """Chooses the section of the rules to show as a tip, and shows each on TIMES occasions."""

    def __init__(self) -> None:
        self._moments: dict[str, list[object]] = {title: [] for title, _ in RULES}

    def tip(self, view: View) -> tuple[str, str] | None:
        """The title and the text to show now, if any."""
        title = _part_in_play(view)
        if title is None:
            return None
        moment = view.turn_id if view.my_turn else view.board and len(view.board.closed)
        moments = self._moments[title]
        if moment not in moments and len(moments) < TIMES:
            moments.append(moment)
        return (title, dict(RULES)[title]) if moment in moments else None


def _part_in_play(view: View) -> str | None:
    board = view.board
    if board is None:
        return "The aim"
    if view.over:
        return None
    if view.my_turn and view.situation:
        if view.situation.exchanging:
            return "The exchange" if board.closed else "The aim"
        return "Following" if board.hand.to_beat else "Leading"
    if board.closed and not board.is_dealt and view.seat in board.closed[-1].hand.order:
        return "The last trick"
    return None
