"""Saved seats: finding the one to take back, without taking another window's."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from fichead_net.seat.saved import SavedSeat
from fichead_net.store.effect_store import EffectStore, StateLock
from fichead_net.store.home import newest_first, past_games
from fichead_net.store.journal import Journal
from fichead_net.store.transcripts import Transcript
from fichead_net.text import name_key
from fichead_net.transcript.codec import DecodeError, Decoder, encode

SEAT = "seat"


class Asked(Struct, frozen=True):
    """The name that the player asked for, which the table may have changed."""

    name: str
    by_default: bool


_read_asked = Decoder(Asked)


class SeatFiles:
    def __init__(self, home: Path, certificate: bytes, asked: Asked, *, watch: bool) -> None:
        self._folder, self._table = home / "seats", certificate[:8].hex()
        self._first = encode(asked)
        path, self._claim, self.saved = (not watch and self._old(asked)) or self._new()
        self.transcript = Transcript(home)
        self.effect_store = EffectStore(Journal(path, SEAT, self._first), self.transcript)

    def records(self) -> list[bytes]:
        return self.transcript.reopen(self.saved.sat.transcript) if self.saved.sat else []

    def close(self) -> None:
        self.transcript.close()
        self._claim.release(for_good=not self.effect_store.journal.path.exists())

    def _old(self, asked: Asked) -> tuple[Path, StateLock, SavedSeat] | None:
        free = []
        for path in newest_first(self._folder, f"{self._table}-*.state"):
            if (claim := StateLock(path.with_suffix(".lock"))).take():
                fit, saved = _fit(Journal(path, SEAT), asked)
                free.append((fit, path, claim, saved))
        free.sort(key=lambda found: -found[0])
        best = free.pop(0)[1:] if free and free[0][0] else None
        for _, _, claim, _ in free:
            claim.release()
        return best

    def _new(self) -> tuple[Path, StateLock, SavedSeat]:
        number = 0
        while True:
            number += 1
            path = self._folder / f"{self._table}-{number}.state"
            if not path.exists() and (claim := StateLock(path.with_suffix(".lock"))).take():
                return path, claim, SavedSeat()


def _fit(journal: Journal, asked: Asked) -> tuple[int, SavedSeat]:
    """How surely this is the asker's seat. 0 if it is not."""
    notes = journal.read()
    try:
        then, saved = _read_asked(notes[0] if notes else b""), SavedSeat.read(notes[1:])
    except DecodeError:
        raise journal.damaged() from None
    wanted = name_key(asked.name)
    if saved.sat and name_key(saved.sat.name) == wanted:
        return 3, saved
    if name_key(then.name) == wanted:
        return 2, saved
    # With no --name either time it is the same command, though the default may have changed.
    return int(then.by_default and asked.by_default), saved


def has_saved_seat(home: Path) -> bool:
    """Whether there is one, and no later game has been played since. Its own is the latest."""
    seats, games = newest_first(home / "seats", "*.state"), past_games(home)
    with suppress(OSError, IndexError):
        return seats[0].stat().st_mtime > games[1].stat().st_mtime
    return bool(seats)
