"""The result of each saved game. It is noted as the game ends, or else audited once, and cached.

A result is filed under a hash of the game's own bytes. So a file that changes is audited again,
whatever its name, size or time, and a cache that is lost or wrong costs only the wait.
"""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fichead_net import __version__
from fichead_net.audit.result import GameResult, result_of, result_so_far
from fichead_net.board.history import History
from fichead_net.career.copies import Copies, Me, best_copy, saved_games
from fichead_net.progress import Progress
from fichead_net.store import disk
from fichead_net.store.disk import StoreError
from fichead_net.store.games import files_of_evening
from fichead_net.store.transcripts import read_records
from fichead_net.transcript.container import TRANSCRIPT, header, wrap
from fichead_net.transcript.records import record_hash

CACHE = "results.cache"
MAX_CACHE = 64 * 2**20
# Another release may audit differently, so its results are as stale as another format's.
_HEADER = f"fichead results 3\n{__version__}\n".encode()


Known = dict[bytes, GameResult]


class GameOnDisk(Struct, frozen=True):
    """One game in games/, with all its copies."""

    result: GameResult | None  # None if it cannot be read
    copies: Copies


def read_results(me: Me, progress: Progress) -> list[GameOnDisk]:
    """Every game, the latest first. Raises Cancelled, and keeps what has been audited by then."""
    cached = _read_cache(me.home)
    known: Known = {}
    found = []
    games = saved_games(me.home)
    try:
        for done, copies in enumerate(games):
            progress.reach(done, of=len(games))
            result = _look_up(copies, cached, known)
            if result:
                result = replace(result, mine=me.seat(result, copies.paths))
            found.append(GameOnDisk(result, copies))
    except BaseException:  # Ctrl-C too
        known |= cached  # these may belong to games that were not reached
        raise
    finally:
        if known != cached:
            _write_cache(me.home, known)
    return found


def results_of_evening(home: Path, evening: bytes) -> list[GameResult]:
    """The saved games of one evening. Each is in the cache, unless a crash came as it ended."""
    cached = _read_cache(home)
    copies: dict[bytes, list[Path]] = {}
    for path, opened in files_of_evening(home, [evening]).items():
        copies.setdefault(opened.table_id, []).append(path)
    found = (_look_up(Copies(paths), cached, {}) for paths in copies.values())
    return [result for result in found if result]


def note_result(home: Path, path: Path, history: History) -> None:
    """Cache the result of a game that a seat has just verified, if the file holds just that."""
    with suppress(StoreError):
        data = disk.read(path)
        records = read_records(path)  # whose hashes chain up to the last
        is_whole = data == header(TRANSCRIPT, history.opening.format) + b"".join(map(wrap, records))
        if is_whole and records and record_hash(records[-1]) == history.head:
            result = result_so_far(history)
            _write_cache(home, _read_cache(home) | {_key([data]): result})


def _key(files: list[bytes]) -> bytes:
    return sha256(b"".join(sha256(data).digest() for data in files)).digest()


def _look_up(copies: Copies, cached: Known, known: Known) -> GameResult | None:
    """Find or work out one game's result, and note it in `known`."""
    try:
        files = copies.read()
    except StoreError:
        return None
    key = _key(files)
    if key in cached:
        known[key] = cached[key]
    elif checked := best_copy(files):
        known[key] = result_of(checked)
    return known.get(key)


def _read_cache(home: Path) -> Known:
    try:
        data = disk.read(home / CACHE, MAX_CACHE)
        body = data[len(_HEADER) + sha256().digest_size :]
        return msgspec.msgpack.decode(body, type=Known) if data == _as_file(body) else {}
    except (StoreError, msgspec.DecodeError):
        return {}


def _write_cache(home: Path, known: Known) -> None:
    with suppress(OSError):  # without a cache, the games are just audited again next time
        disk.create(home / CACHE, _as_file(msgspec.msgpack.encode(known)))


def _as_file(body: bytes) -> bytes:
    return _HEADER + sha256(body).digest() + body
