"""Saved games as people name them: finding their files, summing them up and auditing them."""

import os
from collections.abc import Collection, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from glob import glob
from hashlib import sha256
from pathlib import Path

from fichead_net.audit.result import evening_of
from fichead_net.audit.verdict import Audit, DifferentGamesError, audit, compare
from fichead_net.board.findings import Fault
from fichead_net.board.history import History, Opened
from fichead_net.board.verifier import fold, open_game
from fichead_net.progress import Progress
from fichead_net.store import disk
from fichead_net.store.disk import StoreError
from fichead_net.store.home import SUFFIX, game_date, games_in, past_games
from fichead_net.transcript.codec import encode
from fichead_net.transcript.container import TRANSCRIPT, ForeignFileError, unwrap
from fichead_net.transcript.records import RECORDS_AT_THE_START

OPENING_FITS_IN = 1024  # bytes from the start of a file
MOST_SEARCHED = 200  # of the latest files, for an evening's games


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

    A folder is given back as it is. Wildcards are matched here, since Windows' shells pass them
    on as they are. A bare name may also be that of a game in the data folder.
    """
    path = typed_path(typed)
    places = [path, home / "games" / path] if path.name == str(path) else [path]
    for place in places:
        for name in (str(place), f"{place}{SUFFIX}"):
            if os.path.lexists(name):
                return [Path(name)]
    matches = [Path(name) for name in sorted(glob(str(path)))]  # noqa: PTH207, as it may be absolute
    # If nothing fits, reading it gives the system's own reason.
    return [match for match in matches if match.suffix.lower() == SUFFIX] or [path]


def in_folder(folder: Path) -> list[Path]:
    """The games in a folder, or in a data folder, the latest first. Raises StoreError."""
    games = games_in(folder) or games_in(folder / "games")
    if not games:
        raise StoreError(
            f"{disk.shown(folder)} is a folder with no game in it. Name a {SUFFIX} file."
        )
    return games


def opening_record(path: Path) -> bytes | None:
    """A file's first record, read without the rest. None if it has none."""
    try:
        records = unwrap(TRANSCRIPT, disk.read(path, OPENING_FITS_IN)).items
    except (StoreError, ForeignFileError):
        return None
    return records[0] if records else None


def opened_in(path: Path) -> Opened | None:
    """A file's game as far as its opening. None if that is not sound."""
    record = opening_record(path)
    with suppress(Fault):
        return open_game(record) if record else None
    return None


def latest_evening(paths: Sequence[Path]) -> list[Path]:
    """Those of these files that are of the same evening as the latest game among them."""
    latest_first = sorted(paths, key=lambda path: game_date(path) or datetime.min, reverse=True)
    evenings = {path: evening_of(one.opening) for path in latest_first if (one := opened_in(path))}
    latest = next(iter(evenings.values()), None)
    return [path for path, evening in evenings.items() if evening == latest]


def files_of_evening(home: Path, evenings: Collection[bytes]) -> dict[Path, Opened]:
    """The recent files in a data folder that are of these evenings, the latest first."""
    openings = {path: opened_in(path) for path in past_games(home)[:MOST_SEARCHED]}
    return {
        path: one for path, one in openings.items() if one and evening_of(one.opening) in evenings
    }


def audit_each(paths: Sequence[Path], progress: Progress) -> tuple[list[Audit], dict[Path, str]]:
    """Audit files, the earliest first. Gives too what is wrong with any that is no transcript."""
    unreadable = {}
    begun: dict[object, Future[Audit]] = {}  # by content, so identical copies are audited once
    in_order = []
    audits = []
    # Most of an audit is libsodium's, which runs on every core at once.
    threads = ThreadPoolExecutor(max_workers=os.cpu_count())
    try:
        for path in sorted(paths, key=lambda path: game_date(path) or datetime.max):
            try:
                contents, size = disk.read_items(path, TRANSCRIPT)  # not kept: there may be many
            except StoreError as error:
                unreadable[path] = str(error)
                continue
            key = sha256(encode(contents)).digest(), size
            begun[key] = begun.get(key) or threads.submit(audit_files, [path])
            in_order.append((path, begun[key]))
        for done, (path, auditing) in enumerate(in_order):
            progress.reach(done, of=len(in_order))
            try:
                audits.append(auditing.result())
            except StoreError as error:  # it has gone meanwhile
                unreadable[path] = str(error)
    finally:
        threads.shutdown(cancel_futures=True)
    return audits, unreadable
