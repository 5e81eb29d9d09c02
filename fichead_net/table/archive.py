"""The evening's latest games that have ended, kept for anyone who missed an end."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec import Struct

from fichead_net.board.findings import Fault
from fichead_net.board.history import Charter, History
from fichead_net.board.verifier import fold
from fichead_net.effects import ConnectionId, Outbox
from fichead_net.table.connection import Peer
from fichead_net.table.ledger import Ledger
from fichead_net.transcript.records import RECORDS_AT_THE_START

MOST_GAMES_KEPT = 8


class PastGame(Struct, frozen=True):
    """A game that has ended. It holds no secret."""

    charter: Charter
    ledger: Ledger


class Archive:
    """The past games, the earliest first."""

    def __init__(self, out: Outbox) -> None:
        self._out = out
        self._games: list[PastGame] = []

    def __iter__(self) -> Iterator[PastGame]:
        return iter(self._games)

    def add(self, game: PastGame) -> None:
        """Keep a game. An old one stays for as long as it is being fetched."""
        older = self._games[: 1 - MOST_GAMES_KEPT]
        spent = [one for one in older if not one.ledger.is_being_fetched]
        self._games = [*(one for one in self._games if one not in spent), game]

    def recall(self, games: Iterable[list[bytes]]) -> None:
        """Take back, after a crash, the records of games that are older than any here."""
        recalled = []
        for records in games:
            with suppress(Fault):  # its file has come to harm
                if isinstance(begun := fold(records[:RECORDS_AT_THE_START]), History):
                    recalled.append(PastGame(begun.charter, Ledger(self._out, records)))
        self._games[:0] = recalled

    def being_fetched_on(self, connection: Peer | None) -> PastGame | None:
        """The game whose end is still being sent on a connection, if there is one."""
        if connection is None:
            return None
        return next((one for one in self._games if one.ledger.is_behind(connection.id)), None)

    def unfollow(self, connection: ConnectionId) -> None:
        for game in self._games:
            game.ledger.unfollow(connection)
