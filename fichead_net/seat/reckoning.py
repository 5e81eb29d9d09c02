"""A seat's own account of the evening, against which it checks the table's standings."""

from collections.abc import Sequence

from msgspec.structs import replace

from fichead_net.audit.account import Account, Basis, HostsCount, account_of
from fichead_net.audit.result import GameResult, result_so_far
from fichead_net.audit.standings import Standing
from fichead_net.board.history import History
from fichead_net.seat.view import Alarm, Event, Warned

FALSE_STANDINGS = Warned(
    Alarm.FALSE_STANDINGS,
    "The host's standings do not agree with the games that this computer has checked. "
    "Those shown here are its own count.",
)


class Reckoning:
    """Keeps the result of each game that the seat has followed, and the table's latest count."""

    def __init__(self, events: list[Event]) -> None:
        self._events = events
        self._games: dict[bytes, GameResult] = {}  # by table id
        self._latest = 0  # the number of the table's latest game; 0 if I may have missed one
        self._recalled: Sequence[
            GameResult
        ] = ()  # games from `recall`, kept until the standings give my id
        self._recalls_all = False
        self.account = Account()

    def recall(self, games: Sequence[GameResult], *, only_mine: bool) -> None:
        """Take games that this same computer checked before the seat began, as after a resume."""
        self._recalled = [game for game in games if game.has_last_record]
        self._recalls_all = not only_mine

    def lose_track(self) -> None:
        """Note that games may have been played without my hearing of them."""
        self._latest = 0

    def keep_track(self, history: History) -> None:
        """Note the table's latest game. It sends each later one to all who are here."""
        self._latest = history.opening.number or 0

    def keep(self, history: History, seat: int | None) -> None:
        """Keep a game that has ended, or that I will hear no more of."""
        self._games[history.table_id] = result_so_far(history, seat)
        self._work_out(self.account.count)

    def check(self, standings: Sequence[Standing], me: str, host: str) -> None:
        """Take the table's standings. Every record that was made before them must have come."""
        self._take_up_what_is_recalled(
            next((one.person for one in standings if one.name == me), None)
        )
        ended = [game.number for game in self._games.values() if game.has_last_record]
        games = max([self._latest - 1, *ended, 0])
        count = HostsCount(tuple(standings), games, self._latest > 0, me, host)
        if count != self.account.count:
            self._work_out(count)

    def _take_up_what_is_recalled(self, me: int | None) -> None:
        """Add the recalled games to mine: all for the host, or from a guest's first game on."""
        has_begun = self._recalls_all
        for game in sorted(self._recalled, key=lambda game: game.number):
            mine = next((at for at, one in enumerate(game.players) if one.person == me), None)
            has_begun |= mine is not None
            if has_begun:
                self._games.setdefault(game.table_id, replace(game, mine=mine))
        self._recalled = ()

    def _work_out(self, count: HostsCount | None) -> None:
        was_disputed = self.account.basis is Basis.DISPUTED
        self.account = account_of(list(self._games.values()), count)
        if self.account.basis is Basis.DISPUTED and not was_disputed:
            self._events.append(FALSE_STANDINGS)
