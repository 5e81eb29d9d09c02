"""Who played and who won each saved game. A game is audited once, and its result is cached.

A result is filed under a hash of the game's own bytes. So a file that changes is audited again,
whatever its name, size or time, and a cache that is lost or wrong costs only the wait.
"""

from collections import Counter
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from fichead_net import __version__
from fichead_net.career.copies import (
    Copies,
    LeftOut,
    Player,
    best_copy,
    my_seat,
    players_of,
    saved_games,
)
from fichead_net.store import disk
from fichead_net.store.disk import StoreError
from fichead_net.threads import Progress

CACHE = "results.cache"
MAX_CACHE = 64 * 2**20
# Another release may audit differently, so its results are as stale as another format's.
_HEADER = f"fichead results 1\n{__version__}\n".encode()


class Result(Struct, frozen=True, array_like=True):
    """A finished game that did not fail its audit."""

    players: tuple[Player, ...]
    winners: tuple[int, ...]


Known = dict[bytes, Result | LeftOut]


class PastGame(Struct, frozen=True):
    """A result, with what the names of its files add."""

    result: Result
    date: datetime | None
    mine: int | None  # my seat


class Results(Struct, frozen=True):
    """All of games/, with each game once."""

    games: list[PastGame]  # the latest first, and those with no date last
    left_out: Counter[LeftOut]


def read_results(home: Path, my_name: str, progress: Progress) -> Results:
    """Read every game's result. Raises Cancelled, and keeps what has been audited by then."""
    cached = _read_cache(home)
    known: Known = {}
    results = Results([], Counter())
    games = saved_games(home)
    try:
        for done, copies in enumerate(games):
            progress.reach(done, of=len(games))
            result = _look_up(copies, cached, known)
            if isinstance(result, Result):
                mine = my_seat(result.players, copies.paths, my_name)
                results.games.append(PastGame(result, copies.date, mine))
            else:
                results.left_out[result] += 1
    except BaseException:  # Ctrl-C too
        known |= cached  # these may belong to games that were not reached
        raise
    finally:
        if known != cached:
            _write_cache(home, known)
    return results


def _look_up(copies: Copies, cached: Known, known: Known) -> Result | LeftOut:
    """Find or work out one game's result, and note it in `known`."""
    try:
        files = copies.read()
    except StoreError:
        return LeftOut.UNREADABLE
    key = sha256(b"".join(sha256(data).digest() for data in files)).digest()
    known[key] = cached.get(key) or _result_of(files)
    return known[key]


def _result_of(files: list[bytes]) -> Result | LeftOut:
    checked = best_copy(files)
    if isinstance(checked, LeftOut):
        return checked
    if not (checked.history and checked.finished):
        return LeftOut.UNFINISHED
    return Result(players_of(checked.history), checked.history.board.game.winners)


def _read_cache(home: Path) -> Known:
    try:
        data = disk.read(home / CACHE, MAX_CACHE)
        body = data[len(_HEADER) + sha256().digest_size :]
        return msgspec.msgpack.decode(body, type=Known) if data == _as_file(body) else {}
    except (StoreError, msgspec.DecodeError):
        return {}


def _write_cache(home: Path, known: Known) -> None:
    with suppress(OSError):  # in a folder that cannot be written, every look is a first one
        disk.create(home / CACHE, _as_file(msgspec.msgpack.encode(known)))


def _as_file(body: bytes) -> bytes:
    return _HEADER + sha256(body).digest() + body
