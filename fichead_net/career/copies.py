"""The files in games/, gathered into games, and which seat in a game was mine."""

import re
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from fichead_net.audit.result import GameResult, Player, result_of
from fichead_net.audit.verdict import Audit, audit, compare
from fichead_net.store import disk
from fichead_net.store.games import opening_record
from fichead_net.store.home import game_date, past_games
from fichead_net.store.mine import is_my_seat
from fichead_net.text import name_key
from fichead_net.transcript.container import TRANSCRIPT, ForeignFileError, unwrap

KEY_BYTES = 3  # of its seat's key, in the name of a guest's file

_WRITER = re.compile(r"-[0-9a-f]{8}-(host|watched|[0-9a-f]{6})(?![0-9a-z])")
_NUMBER_FROM_THE_TABLE = re.compile(r" [0-9]+$")  # as in "Ann 2", where there was an Ann already


class Copies(Struct, frozen=True):
    """All the files of one game."""

    paths: list[Path]

    @property
    def date(self) -> datetime | None:
        """When the game began: the earliest stamp, since a latecomer's file is stamped late."""
        return min(filter(None, map(game_date, self.paths)), default=None)

    def read(self) -> list[bytes]:
        """Read each different file once. Raises StoreError."""
        return sorted({disk.read(path) for path in self.paths})


def saved_games(home: Path) -> list[Copies]:
    """Every saved game with its copies, the latest first. Copies share an opening record."""
    by_opening: dict[bytes | Path, list[Path]] = {}
    for path in past_games(home):
        by_opening.setdefault(opening_record(path) or path, []).append(path)
    games = [Copies(paths) for paths in by_opening.values()]
    return sorted(games, key=lambda game: game.date or datetime.min, reverse=True)


def best_copy(files: Sequence[bytes]) -> Audit | None:
    """The fullest copy that passes its checks, which may be unfinished. None for no transcript.

    Damage to one copy says nothing against another. But evidence of cheating in any of them, or
    in how they differ, fails the game.
    """
    try:
        audits = [audit(unwrap(TRANSCRIPT, data), len(data)) for data in files]
    except ForeignFileError:
        return None
    together = compare(audits)
    sound = [one for one in audits if not one.faults]
    return compare(sound) if sound and not any(one.accuses for one in together.faults) else together


def guess_my_seat(players: Sequence[Player], paths: Sequence[Path], my_name: str) -> int | None:
    """My seat in a game of format 1, of which no note was kept. None if it cannot be told.

    A transcript is the same for everyone, so the clues are my name and the file's. A guest's file
    is named for its seat's key, which outlasts a change of name; but it may be a friend's copy.
    A host's file is named for no seat, and the host may only have dealt.

    >>> players = [Player("Ann", False, b"aaa"), Player("Ann 2", False, b"bbb")]
    >>> guess_my_seat(players, [Path("2026-12-25-2110-9299c242-626262.fichead")], "ANN")
    1
    """
    writers = {found[1] for path in paths if (found := _WRITER.search(path.name.lower()))}
    if writers == {"watched"}:
        return None
    me = name_key(my_name)
    people = [seat for seat, player in enumerate(players) if not player.bot]
    by_name = [seat for seat in people if name_key(players[seat].name) == me]
    by_key = [seat for seat in people if players[seat].key[:KEY_BYTES].hex() in writers]
    by_both = [seat for seat in by_key if _as_asked_for(players[seat].name) == me]
    alone_with_bots = people if "host" in writers else []
    for seats in (by_both, by_name, by_key, alone_with_bots):
        if len(seats) == 1:
            return seats[0]
    return None


class Me(Struct, frozen=True):
    """Whose record it is: a data folder, and the name last used there."""

    home: Path
    name: str

    def seat(self, game: GameResult, paths: Sequence[Path]) -> int | None:
        """My seat in a game. None if this computer did not sit in it."""
        if not game.number:
            return guess_my_seat(game.players, paths, self.name)
        seats = [
            seat
            for seat, player in enumerate(game.players)
            if is_my_seat(self.home, game.table_id, player.key)
        ]
        # Two people may have shared this computer, each in a window of their own.
        mine = [
            seat for seat in seats if _as_asked_for(game.players[seat].name) == name_key(self.name)
        ]
        return next(iter(mine or seats), None)

    def seat_in(self, checked: Audit, paths: Sequence[Path] = ()) -> int | None:
        """As `seat`, for a game that has just been audited."""
        return self.seat(result_of(checked), paths)


def _as_asked_for(name: str) -> str:
    return name_key(_NUMBER_FROM_THE_TABLE.sub("", name))
