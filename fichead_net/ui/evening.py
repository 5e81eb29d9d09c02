"""One person's evening: the games that their seat has seen, and the lines that close it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from fichead_net.audit.evening import Evening, audit_evening, evening_of, worst
from fichead_net.audit.verdict import Verdict, already_checked
from fichead_net.board.board import Board
from fichead_net.board.history import History
from fichead_net.board.news import Ended
from fichead_net.board.standings import Standing
from fichead_net.career.copies import Me
from fichead_net.career.results import note_result
from fichead_net.progress import Progress
from fichead_net.reports import evening, page
from fichead_net.seat.view import CalledOff, Update
from fichead_net.store import disk
from fichead_net.store.disk import StoreError
from fichead_net.store.games import audit_each, opened_in
from fichead_net.store.home import past_games
from fichead_net.store.mine import note_my_seat
from fichead_net.text import ordinal

MOST_SEARCHED = 200  # of the latest files, for the evening's earlier games


class Seen(NamedTuple):
    """A game as far as I have it."""

    history: History
    seat: int | None


class MyEvening:
    """Follows a visit's updates, to say at its end how the evening went."""

    def __init__(self) -> None:
        self.games: dict[bytes, Seen] = {}  # by table id, in order
        self._standings: Sequence[Standing] = ()

    def hear(self, update: Update) -> None:
        view = update.view
        for event in update.events:
            if isinstance(event, CalledOff) and (history := event.history):
                before = self.games.get(history.table_id)
                self.games[history.table_id] = Seen(history, before.seat if before else None)
        if view.history:
            self.games[view.history.table_id] = Seen(view.history, view.seat)
        if view.room:
            self._standings = view.room.standings

    def _results(self, night: Evening, places: Sequence[str]) -> list[str]:
        """The table's standings are preferred, since they have the games that I missed."""
        lines = evening.standings_in_words(self._standings or night.standings)
        return [*lines, f"Your games: {', '.join(filter(None, places))}."] if any(places) else lines


class Outline(NamedTuple):
    """All that a guest's closing lines need of one game."""

    verdict: Verdict | None  # None if it was called off
    place: str
    has_places: bool


class GuestsEvening(MyEvening):
    """The evening of a guest whose seat the host's computer runs.

    It keeps only an outline of each earlier game, or the host would hold them all for every guest.
    """

    def __init__(self) -> None:
        super().__init__()
        self._earlier: dict[bytes, Outline] = {}

    def hear(self, update: Update) -> None:
        super().hear(update)
        for table_id in list(self.games)[:-1]:
            self._earlier[table_id] = _outline(self.games.pop(table_id))

    def on_the_hosts_word(self) -> list[str]:
        """The closing lines."""
        latest = {table_id: _outline(seen) for table_id, seen in self.games.items()}
        games = (self._earlier | latest).values()
        if not any(game.has_places for game in games):
            return []
        night = audit_evening([already_checked(seen.history) for seen in self.games.values()])
        verdict = worst(game.verdict for game in games if game.verdict)
        return [
            *self._results(night, [game.place for game in games]),
            f"The host's computer says that the games that you saw were {verdict}.",
        ]


class KeptEvening(MyEvening):
    """An evening on the player's own computer, which also keeps notes for their record."""

    def __init__(self, me: Me) -> None:
        super().__init__()
        self._me = me
        self._seats_noted: set[bytes] = set()
        self._results_noted: set[bytes] = set()  # by last hash

    def hear(self, update: Update) -> None:
        super().hear(update)
        history = update.view.history
        seat = update.view.seat
        if history and seat is not None and history.table_id not in self._seats_noted:
            with suppress(StoreError):  # a folder that cannot be written has stopped the game too
                note_my_seat(self._me.home, history.table_id, history.charter.commits[seat].key)
                self._seats_noted.add(history.table_id)
        if any(isinstance(event, Ended | CalledOff) for event in update.events):
            self.note_results()

    def note_results(self) -> None:
        for history, _ in self.games.values():
            if history.head not in self._results_noted:
                self._results_noted.add(history.head)
                for path in past_games(self._me.home):
                    if history.table_id[:4].hex() in path.name:
                        note_result(self._me.home, path, history)

    def close(self) -> list[str]:
        """Save the evening's page, and give the closing lines."""
        if not self.games:
            return []
        files = self._files()
        earlier = [path for path, table_id in files.items() if table_id not in self.games]
        audits = [already_checked(seen.history) for seen in self.games.values()]
        night = audit_evening([*audit_each(earlier, Progress())[0], *audits])
        if not (files and any(any(game.board.places()) for game in night.games if game.board)):
            return []
        boards = [(game.board, self._me.seat_in(game, list(files))) for game in night.games]
        try:
            saved = page.save_evening(night, self._me.home, list(files)[-1])
            where = f"The report: {disk.shown(saved)}"
        except StoreError as error:
            where = str(error)
        return [
            *self._results(night, [_place(board, seat) for board, seat in boards if board]),
            f"{night.verdict.capitalize()}. {evening.headline(night)}",
            where,
        ]

    def _files(self) -> dict[Path, bytes]:
        """This evening's files, the latest first, each with its game's id."""
        tonight = {evening_of(seen.history.opening) for seen in self.games.values()}
        openings = {path: opened_in(path) for path in past_games(self._me.home)[:MOST_SEARCHED]}
        return {
            path: opened.table_id
            for path, opened in openings.items()
            if opened and evening_of(opened.opening) in tonight
        }


def _outline(seen: Seen) -> Outline:
    checked = already_checked(seen.history)
    board = seen.history.board
    verdict = None if checked.was_called_off else checked.verdict
    return Outline(verdict, _place(board, seen.seat), any(board.places()))


def _place(board: Board, seat: int | None) -> str:
    """Empty if I did not play, or have no place yet."""
    place = None if seat is None else board.places()[seat]
    if place is None:
        return ""
    return "won" if seat in board.game.winners else f"{ordinal(place)} of {len(board.names)}"
