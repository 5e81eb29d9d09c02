"""The audit of several files: which are copies of one game, and the account of them all."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.audit.account import Account, HostsCount, account_of
from fichead_net.audit.result import GameResult, result_of
from fichead_net.audit.verdict import Audit, compare
from fichead_net.board.board import Board


class Evening(Struct, frozen=True):
    """An account, with each of its games in full for the reports that go into detail."""

    account: Account
    games: list[Audit]  # in the same order

    @property
    def boards(self) -> list[tuple[GameResult, Board | None]]:
        """Each game, and its board with everyone under their latest name."""
        return [
            (game, replace(one.board, names=game.names) if one.board else None)
            for game, one in zip(self.account.games, self.games, strict=True)
        ]


def audit_evening(
    files: Sequence[Audit],
    my_seat: Callable[[Audit], int | None] = lambda game: None,
    count: HostsCount | None = None,
) -> Evening:
    """Gather the audits of files, the earliest first, into games and evenings."""
    games = _games_among(files)
    account = account_of([result_of(game, my_seat(game)) for game in games], count)
    by_id = {game.verified.table_id: game for game in games if game.verified}
    unopened = (game for game in games if not game.verified)
    in_full = [
        replace(by_id.get(game.table_id) or next(unopened), faults=game.faults)
        for game in account.games
    ]
    return Evening(account, in_full)


def _games_among(files: Sequence[Audit]) -> list[Audit]:
    """Merge the files' audits into one for each game.

    A file whose first record is damaged is taken for a copy, if there is only one game.
    """
    keys = {file.opening.key for file in files if file.opening}
    copies: dict[bytes | int, list[Audit]] = {}
    for at, file in enumerate(files):
        unknown = next(iter(keys)) if len(keys) == 1 else at
        copies.setdefault(file.opening.key if file.opening else unknown, []).append(file)
    return [compare(alike) for alike in copies.values()]
