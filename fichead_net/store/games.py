"""Saved games as people name them: finding their files, summing them up and auditing them."""

import os
from collections.abc import Sequence
from glob import glob
from pathlib import Path

from msgspec import Struct

from fichead_net.audit.verdict import Audit, DifferentGamesError, audit, compare
from fichead_net.board.findings import Fault
from fichead_net.board.history import History
from fichead_net.board.verifier import fold
from fichead_net.store import disk
from fichead_net.store.consistency import RECORDS_AT_THE_START, entry_in
from fichead_net.store.disk import StoreError
from fichead_net.store.home import SUFFIX, games_in
from fichead_net.transcript.container import TRANSCRIPT
from fichead_net.transcript.entries import CallOff, End


class Summary(Struct, frozen=True):
    """Who played, and who won. An unfinished game has no winners."""

    players: tuple[str, ...]
    winners: tuple[str, ...]
    called_off: bool


def summary_of(path: Path) -> Summary | None:
    """A game's summary. None if the file cannot be read."""
    try:
        records = disk.read_items(path, TRANSCRIPT)[0].items
    except StoreError:
        return None
    players = players_in(records)
    last = entry_in(records[-1]) if records else None
    winning_seats = last.winners if isinstance(last, End) else ()
    winners = tuple(name for seat, name in enumerate(players) if seat in winning_seats)
    return Summary(players, winners, isinstance(last, CallOff))


def players_in(records: Sequence[bytes]) -> tuple[str, ...]:
    try:
        verified = fold(records[:RECORDS_AT_THE_START])
    except Fault:
        return ()
    return tuple(verified.board.names) if isinstance(verified, History) else ()


def audit_files(paths: Sequence[Path]) -> Audit:
    """Check each copy of one game, and that they agree. Raises StoreError."""
    try:
        return compare([audit(*disk.read_items(path, TRANSCRIPT)) for path in paths])
    except DifferentGamesError:
        raise StoreError("Those files are of different games. Audit them one at a time.") from None


_QUOTES = "\"'“”‘’"


def typed_path(typed: str) -> Path:
    """The path that someone typed. A name that exists as it stands is read no other way.

    >>> typed_path(' "my game.html" ').name
    'my game.html'
    """
    if os.path.lexists(typed):
        return Path(typed)
    text = typed.strip().strip(_QUOTES).strip()
    if text.lower().startswith("file://"):
        from urllib.request import url2pathname  # slow to import

        text = url2pathname(text[len("file://") :])
    return Path(os.path.expanduser(os.path.expandvars(text)))  # noqa: PTH111, which never raises


def named_games(typed: str, home: Path) -> list[Path]:
    """The files that someone means by `typed`. Raises StoreError.

    A folder means its latest game. Wildcards are matched here, since Windows' shells pass them
    on as they are. A bare name may also be that of a game in the data folder.
    """
    path = typed_path(typed)
    places = [path, home / "games" / path] if path.name == str(path) else [path]
    for place in places:
        for name in (str(place), f"{place}{SUFFIX}"):
            if os.path.isdir(name):  # noqa: PTH112, which never raises
                return [_latest_in(Path(name))]
            if os.path.lexists(name):
                return [Path(name)]
    matches = [Path(name) for name in sorted(glob(str(path)))]  # noqa: PTH207, as it may be absolute
    # If nothing fits, reading it gives the system's own reason.
    return [match for match in matches if match.suffix.lower() == SUFFIX] or [path]


def _latest_in(folder: Path) -> Path:
    games = games_in(folder) or games_in(folder / "games")
    if not games:
        raise StoreError(
            f"{disk.shown(folder)} is a folder with no game in it. Name a {SUFFIX} file."
        )
    return games[0]
