"""The games that were left unfinished: which to carry on with, and giving them up."""

from contextlib import suppress
from datetime import datetime
from enum import Enum, auto
from pathlib import Path

from msgspec import Struct

from fichead_net.options import Hosting
from fichead_net.store import disk
from fichead_net.store.disk import StoreError
from fichead_net.store.games import players_in
from fichead_net.store.home import date_of
from fichead_net.store.journal import Journal
from fichead_net.store.lock import StateLock
from fichead_net.store.seats import SEAT, is_latest_visit, read_seat, saved_seats, seat_date
from fichead_net.store.tables import TableFiles, delete_table, saved_tables
from fichead_net.store.transcripts import find_records


class Involvement(Enum):
    """The part that this computer had in a game."""

    HOSTED = auto()
    AGAINST_BOTS = auto()
    UNKNOWN_TABLE = auto()  # hosted or against bots, but too damaged to tell which
    SEAT = auto()


class Unfinished(Struct, frozen=True):
    """A saved table or seat that no window has open."""

    path: Path
    kind: Involvement
    date: datetime | None = None
    players: tuple[str, ...] = ()
    began: bool = False  # if not, it was in its lobby
    at_last_address: bool = False  # for a seat: no other table has been joined since
    problem: str = ""  # why it cannot be carried on


def unfinished_games(home: Path) -> list[Unfinished]:
    """The unfinished games: those that had begun first, and the latest first among them."""
    found = [_table(home, folder) for folder in saved_tables(home)]
    found += [_seat(home, path) for path in saved_seats(home)]
    games = [game for game in found if game]
    return sorted(games, key=lambda game: (game.began, game.date or datetime.min), reverse=True)


def clear(game: Unfinished) -> None:
    """Delete its secrets, at its owner's word. Its transcript stays. Raises StoreError."""
    lock = StateLock(game.path)
    if not lock.take():
        raise StoreError("That game is open in another window, so it was kept.")
    try:
        if game.kind is Involvement.SEAT:
            Journal(game.path, SEAT).delete()
        else:
            delete_table(game.path)
    finally:
        lock.release(for_good=not game.path.exists())
    if game.path.exists():
        raise StoreError(f"Not all of {disk.shown(game.path)} could be deleted. Delete it by hand.")


def _table(home: Path, folder: Path) -> Unfinished | None:
    try:
        files = TableFiles.open(folder)
    except StoreError as error:
        return Unfinished(folder, Involvement.UNKNOWN_TABLE, problem=str(error))
    if files is None:
        return None
    kind = Involvement.HOSTED if files.hosting.online else Involvement.AGAINST_BOTS
    try:
        saved, records = files.inspect()
    except StoreError as error:
        return Unfinished(folder, kind, _opened(files.hosting), problem=str(error))
    finally:
        files.close()
    if saved.began is None:
        return Unfinished(folder, kind, _opened(files.hosting))
    date = date_of(home, saved.began.transcript)
    return Unfinished(folder, kind, date, players_in(records), began=True)


def _seat(home: Path, path: Path) -> Unfinished | None:
    lock = StateLock(path)
    try:
        if not lock.take():
            return None
        _, saved = read_seat(Journal(path, SEAT))
    except StoreError as error:
        return Unfinished(path, Involvement.SEAT, problem=str(error))
    finally:
        lock.release()
    players: tuple[str, ...] = ()
    with suppress(StoreError):  # the seat is still good, since the table has the records too
        if saved.sat and (found := find_records(home, saved.sat.transcript)):
            players = players_in(found[1])
    return Unfinished(
        path,
        Involvement.SEAT,
        seat_date(home, saved),
        players,
        began=saved.sat is not None,
        at_last_address=is_latest_visit(home, saved),
    )


def _opened(hosting: Hosting) -> datetime | None:
    try:
        return datetime.fromisoformat(hosting.opened)
    except ValueError:
        return None


NOTHING_TO_RESUME = "There is no unfinished game to resume, unless it is open in another window."


def table_to_resume(home: Path, *, bots_only: bool) -> tuple[Path, list[Unfinished]]:
    """The table to resume, and any damaged ones that may have been meant. Raises StoreError."""
    # `host --resume` prefers a table with friends, even to a later game against bots.
    kinds = (
        [Involvement.AGAINST_BOTS] if bots_only else [Involvement.HOSTED, Involvement.AGAINST_BOTS]
    )
    games = unfinished_games(home)
    for kind in [*kinds, Involvement.UNKNOWN_TABLE]:
        alike = [game for game in games if game.kind is kind]
        if sound := [game for game in alike if not game.problem]:
            rivals = [game for game in games if game.kind in (kind, Involvement.UNKNOWN_TABLE)]
            return sound[0].path, [game for game in rivals if game.problem]
        if alike:
            raise StoreError(alike[0].problem)
    raise StoreError(NOTHING_TO_RESUME)
