"""How long the table waits: for people to read what happened, and for each seat to answer."""

from fichead_net.board.board import Stage
from fichead_net.board.history import History
from fichead_net.board.news import Closed, Dealt, Drew, Exchanged, Played, TrickWon
from fichead_net.wire.limits import TIME_TO_RETURN, TIME_TO_SIT

PACE = 0.8
HURRY = 0.15  # of the pace, once only bots are left in
# The pause after each kind of news, in paces. Everyone waits out the first; only bots the second.
PAUSES: dict[type, tuple[float, float]] = {
    Drew: (3, 3),
    Dealt: (0, 1.5),
    Exchanged: (0, 1),
    Played: (0, 1),
    TrickWon: (2, 2),
    Closed: (6, 6),
}


class Timers:
    def __init__(self, history: History, pace: float, now: float) -> None:
        self._pace, self._limit = pace, history.opening.turn_ms / 1000
        self.hold = self.hold_bots = self._since = now
        self.away = dict.fromkeys(range(len(history.charter.commits)), now)  # since when
        self._back: dict[int, float] = {}
        self._given_up: set[int] = set()  # away past their time, and not waited for again

    def restart(self, now: float) -> None:
        self._since = max(now, self.hold)

    def moved(self, before: History, history: History, now: float) -> None:
        people = {seat for seat, player in enumerate(history.charter.commits) if not player.bot}
        all_out = people and people.isdisjoint(before.board.game.live)
        pace = self._pace * HURRY if all_out else self._pace
        for news in history.board.news:
            everyone, bots = PAUSES.get(type(news), (0, 0))
            self.hold = max(self.hold, now + everyone * pace)
            self.hold_bots = max(self.hold_bots, now + bots * pace)
        if (before.board.turn_id, before.board.stage) != (
            history.board.turn_id,
            history.board.stage,
        ) or history.board.stage is Stage.LOCK:
            self.restart(now)

    def arrived(self, seat: int, now: float) -> None:
        self._back[seat] = now
        self.away.pop(seat, None)
        self._given_up.discard(seat)

    def give_up_on(self, seat: int) -> None:
        if seat in self.away:
            self._given_up.add(seat)

    def deadline(self, history: History, seat: int, grace: float) -> float | None:
        """When the seat's time runs out. None if it is waited for without end."""
        if seat in self._given_up or (seat in self.away and seat in history.board.leaving):
            return self._since - grace
        if seat in self.away and not self._limit:
            return max(self._since, self.away[seat]) + TIME_TO_RETURN
        if seat in self.away or history.board.stage is Stage.MOVE:
            return self._since + self._limit if self._limit else None
        # Anything but a move is the client's own work, so it needs neither haste nor for ever.
        if self._limit:
            return self._since + max(self._limit, TIME_TO_SIT)
        return max(self._since, self._back[seat]) + TIME_TO_RETURN
