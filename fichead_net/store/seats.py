"""Saved seats: finding the one to take back, without taking another window's.

A seat's journal is seats/TABLE-N.state, where TABLE comes from the table's certificate, and N
tells apart the players who share this computer.
"""

import re
from contextlib import suppress
from datetime import datetime
from enum import IntEnum
from itertools import count
from pathlib import Path

from msgspec import Struct

from fichead_net.board.findings import Fault
from fichead_net.board.history import History
from fichead_net.board.verifier import fold
from fichead_net.seat.saved import SavedSeat
from fichead_net.store import consistency, disk
from fichead_net.store.disk import DamagedError, StoreError
from fichead_net.store.effect_store import EffectStore
from fichead_net.store.games import files_of_evening
from fichead_net.store.home import date_of, game_date, game_name, past_games
from fichead_net.store.journal import Journal
from fichead_net.store.lock import StateLock
from fichead_net.store.transcripts import Transcript, find_records
from fichead_net.text import name_key
from fichead_net.transcript.codec import DecodeError, Decoder, encode
from fichead_net.transcript.entries import DealKind

SEAT = "seat"
# Exact names only: a copy such as "…-1 (1).state" may lack the last move that was signed.
_JOURNAL_NAME = re.compile(r"[0-9a-f]{16}-[0-9]+\.state")


class Asked(Struct, frozen=True):
    """The name that the player asked for, which the table may have changed."""

    name: str
    by_default: bool


_read_asked = Decoder(Asked)


class Fit(IntEnum):
    """How surely a saved seat belongs to the one who is joining."""

    NONE = 0
    SAME_COMMAND = 1  # no --name either time, though the default may have changed since
    NAME_ASKED_FOR = 2
    NAME_AT_THE_TABLE = 3


class _Claim(Struct, frozen=True):
    """A seat's journal, with its lock held."""

    journal: Journal
    lock: StateLock
    saved: SavedSeat
    fit: Fit


class SeatFiles:
    """The files of one guest at one table: her saved seat if she has one, or else a new one."""

    def __init__(self, home: Path, certificate: bytes, asked: Asked, *, watch: bool) -> None:
        """Raises StoreError."""
        self._home = home
        self._table = certificate[:8].hex()
        self._asked = asked
        self.held_elsewhere = False
        """Whether another window has locked the saved seat that has this guest's name."""
        self.set_aside: list[Path] = []
        """The new names of the damaged files that were found, and moved out of the way."""

        claim = None if watch else self._claim_old()
        claim = claim or self._claim_new()
        self._lock = claim.lock
        self._tonight = files_of_evening(home, [certificate])
        self.saved = claim.saved
        self.transcript = Transcript(home)
        self.effect_store = EffectStore(claim.journal, self.transcript)

    def records(self) -> list[bytes]:
        """The records that the guest has.

        A damaged copy is set aside, and the table sends another.
        """
        while self.saved.sat:
            try:
                return self.transcript.reopen(self.saved.sat.transcript)
            except DamagedError as error:
                self.set_aside.append(disk.set_aside(error.path))
        return []

    @property
    def has_played_open(self) -> bool:
        """Whether someone on this computer has sat in an open game at this table."""
        return any(
            opened.opening.deal is DealKind.OPEN
            and not (game_name(path) or "-host").endswith(("-host", "-watched"))
            for path, opened in self._tonight.items()
        )

    def last_copy(self, *, even_if_whole: bool) -> History | None:
        """The last game that was seen at this table, with its file open for the rest of it.

        None if another window or a saved seat may be using that file, or it cannot be carried on.
        """
        names = (game_name(path) or "-host" for path in self._tonight)
        name = next((name for name in names if not name.endswith("-host")), None)
        if name is None or self._is_shared():
            return None
        with suppress(StoreError, Fault):
            _, records = find_records(self._home, name) or (None, [])
            if records and (even_if_whole or not consistency.has_ended(records)):
                verified = fold(records)
                is_evidence = verified is not None and verified.count < len(records)
                if isinstance(verified, History) and not is_evidence:
                    return verified if self.transcript.reopen(name) == records else None
        return None

    def _is_shared(self) -> bool:
        """Whether anyone else on this computer has a saved seat at this table, or is at it now."""
        folder = self._home / "seats"
        mine = self.effect_store.journal.path.stem
        for path in map(folder.joinpath, disk.names_in(folder)):
            if path.name.startswith(self._table) and path.stem != mine:
                lock = StateLock(path)
                if path.suffix == ".state" or not lock.take():
                    return True
                lock.release()
        return False

    def close(self) -> None:
        self.transcript.close()
        self._lock.release(for_good=not self.effect_store.journal.path.exists())

    def _claim_old(self) -> _Claim | None:
        claims: list[_Claim] = []
        locked_out = False
        best = None
        try:
            for path in saved_seats(self._home):
                if not path.name.startswith(self._table):
                    continue
                lock = StateLock(path)
                if not lock.take():
                    locked_out |= self._is_hers_by_name(path)
                elif claim := self._read(path, lock):
                    claims.append(claim)
            hers = [claim for claim in claims if claim.fit is not Fit.NONE]
            best = max(hers, key=self._preference, default=None)
        finally:
            for claim in claims:
                if claim is not best:
                    claim.lock.release()
        self.held_elsewhere = locked_out and best is None
        return best

    def _read(self, path: Path, lock: StateLock) -> _Claim | None:
        journal = self._journal(path)
        try:
            asked_then, saved = read_seat(journal)
        except DamagedError:
            self.set_aside.append(disk.set_aside(path))
            lock.release(for_good=True)
            return None
        except StoreError:
            lock.release()
            raise
        return _Claim(journal, lock, saved, _fit(self._asked, asked_then, saved))

    def _is_hers_by_name(self, path: Path) -> bool:
        try:
            asked_then, saved = read_seat(self._journal(path))
        except StoreError:
            return False
        return _fit(self._asked, asked_then, saved) >= Fit.NAME_ASKED_FOR

    def _preference(self, claim: _Claim) -> tuple[Fit, datetime]:
        return claim.fit, seat_date(self._home, claim.saved) or datetime.min

    def _claim_new(self) -> _Claim:
        numbers = count(1)
        while True:
            path = self._home / "seats" / f"{self._table}-{next(numbers)}.state"
            lock = StateLock(path)
            if path.name not in disk.names_in(path.parent) and lock.take(first_time=True):
                return _Claim(self._journal(path), lock, SavedSeat(), Fit.NONE)

    def _journal(self, path: Path) -> Journal:
        return Journal(path, SEAT, first=encode(self._asked))


def _fit(asked: Asked, asked_then: Asked, saved: SavedSeat) -> Fit:
    wanted = name_key(asked.name)
    if saved.sat and name_key(saved.sat.name) == wanted:
        return Fit.NAME_AT_THE_TABLE
    if name_key(asked_then.name) == wanted:
        return Fit.NAME_ASKED_FOR
    if asked_then.by_default and asked.by_default:
        return Fit.SAME_COMMAND
    return Fit.NONE


def saved_seats(home: Path) -> list[Path]:
    folder = home / "seats"
    return [folder / name for name in disk.names_in(folder) if _JOURNAL_NAME.fullmatch(name)]


def read_seat(journal: Journal) -> tuple[Asked, SavedSeat]:
    """Raises StoreError."""
    notes = journal.read()
    with suppress(DecodeError):
        if notes:
            return _read_asked(notes[0]), SavedSeat.read(notes[1:])
    raise DamagedError(journal.path)


def seat_date(home: Path, saved: SavedSeat) -> datetime | None:
    return date_of(home, saved.sat.transcript) if saved.sat else None


def is_latest_visit(home: Path, saved: SavedSeat) -> bool:
    """Whether no other table was joined after this seat's, so the last address is that table's."""
    began = seat_date(home, saved)
    if began is None or saved.sat is None:
        return True
    game = saved.sat.transcript.partition("-")[0]
    for path in past_games(home):
        name = game_name(path)
        if name and not name.endswith("-host") and not name.startswith(game):
            return (game_date(path) or datetime.min) <= began
    return True
