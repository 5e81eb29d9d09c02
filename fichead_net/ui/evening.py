"""The end of one person's evening: the lines that close it, and what is kept for their record."""

from contextlib import suppress

from msgspec.structs import replace

from fichead_net.audit.account import Account, account_of
from fichead_net.audit.evening import audit_evening
from fichead_net.audit.result import evening_of, result_so_far
from fichead_net.audit.verdict import already_checked
from fichead_net.board.history import History
from fichead_net.board.news import Ended
from fichead_net.career.copies import Me
from fichead_net.career.results import note_result
from fichead_net.progress import Progress
from fichead_net.reports import page
from fichead_net.seat.view import CalledOff, Cause, Connecting, Stopped, Update, View
from fichead_net.store import disk
from fichead_net.store.disk import StoreError
from fichead_net.store.games import audit_each, files_of_evening
from fichead_net.store.home import past_games
from fichead_net.store.mine import note_my_seat
from fichead_net.ui import company
from fichead_net.ui.finale import Finale


def account_so_far(view: View) -> Account:
    """A seat's account of the evening, with any game that is still in play."""
    games = {game.table_id: game for game in view.account.games}
    if view.history is None or view.board.has_ended:
        return view.account
    games[view.history.table_id] = result_so_far(view.history, view.seat)
    return account_of(list(games.values()), view.account.count)


def finale_of(view: View, last_word: Stopped | None) -> Finale:
    """The evening as it stands for one who is leaving, or whose table has closed."""
    is_closed = view.host is not None or (last_word is not None and last_word.cause is Cause.CLOSED)
    return Finale(
        account_so_far(view),
        view.room.league if view.room else (),
        is_over=is_closed and not company.game_is_on(view),
        on_the_hosts_word=view.run_by_host,
    )


class KeptEvening:
    """Follows a visit on the player's own computer, and keeps notes and a page of it."""

    def __init__(self, me: Me) -> None:
        self._me = me
        self._view: View = Connecting()
        self._games: dict[bytes, History] = {}  # by table id, as far as I have each
        self._seats_noted: set[bytes] = set()
        self._results_noted: set[bytes] = set()  # by last hash

    def hear(self, update: Update) -> None:
        view = self._view = update.view
        for event in update.events:
            if isinstance(event, CalledOff) and event.history:
                self._games[event.history.table_id] = event.history
        if history := view.history:
            self._games[history.table_id] = history
        if history and view.seat is not None and history.table_id not in self._seats_noted:
            key = history.charter.commits[view.seat].key
            with suppress(StoreError):  # saving the game fails too, and reports it
                note_my_seat(self._me.home, history.table_id, key)
                self._seats_noted.add(history.table_id)
        if any(isinstance(event, Ended | CalledOff) for event in update.events):
            self.note_results()

    def note_results(self) -> None:
        for history in self._games.values():
            if history.head not in self._results_noted:
                self._results_noted.add(history.head)
                for path in past_games(self._me.home):
                    if history.table_id[:4].hex() in path.name:
                        note_result(self._me.home, path, history)

    def close(self, last_word: Stopped) -> list[str]:
        """Save the evening's page, and give the closing lines. Earlier visits' games count too."""
        tonight = {evening_of(history.opening) for history in self._games.values()}
        tonight.update(self._view.account.evenings)
        files = files_of_evening(self._me.home, tonight) if tonight else {}
        earlier = [path for path, opened in files.items() if opened.table_id not in self._games]
        audits = [*audit_each(earlier, Progress())[0], *map(already_checked, self._games.values())]
        night = audit_evening(
            audits, lambda game: self._me.seat_in(game, list(files)), self._view.account.count
        )
        lines = replace(finale_of(self._view, last_word), account=night.account).lines()
        if not (lines and files):
            return lines
        try:
            saved = page.save_evening(night, self._me.home, list(files)[-1])
        except StoreError as error:
            return [*lines, str(error)]
        return [*lines, f"The report: {disk.shown(saved)}"]
