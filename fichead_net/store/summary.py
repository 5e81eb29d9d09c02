"""What a list of games shows of each, read without checking it, so that the list opens at once."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from fichead_net.board.findings import Fault
from fichead_net.board.history import History
from fichead_net.board.verifier import fold
from fichead_net.store import disk
from fichead_net.store.disk import StoreError
from fichead_net.store.lost_notes import RECORDS_AT_THE_START, entry_in
from fichead_net.transcript.container import TRANSCRIPT
from fichead_net.transcript.entries import CallOff, End


class Summary(Struct, frozen=True):
    """Who played, and who won. An unfinished game has no winners."""

    players: tuple[str, ...]
    winners: tuple[str, ...]
    called_off: bool


def summary_of(path: Path) -> Summary | None:
    """None if the file cannot be read."""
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
