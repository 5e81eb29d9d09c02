"""Saved tables. Each is a folder of private state: the host's choices, and its machines' notes.

tables/ID/host.state       what the host chose, and the table's certificate
tables/ID/table.state      the table's journal
tables/ID/seat-SLOT.state  the journals of the host's own seat and of the bots
"""

import re
import shutil
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from fichead_net.effects import DeleteJournal, Storing, SyncTranscript
from fichead_net.options import Hosting
from fichead_net.seat.saved import SavedSeat
from fichead_net.store import consistency, disk
from fichead_net.store.disk import DamagedError, StoreError, shown
from fichead_net.store.effect_store import EffectStore
from fichead_net.store.home import SUFFIX
from fichead_net.store.journal import Journal
from fichead_net.store.lock import StateLock
from fichead_net.store.seats import SEAT
from fichead_net.store.transcripts import Transcript, find_records
from fichead_net.table.saved import SavedTable
from fichead_net.transcript.codec import DecodeError, Decoder, encode
from fichead_net.transcript.records import RECORDS_AT_THE_START

# Exact names only: a copy of the folder would be a second table signing for the same game.
_FOLDER_NAME = re.compile("[0-9a-f]{16}")
_SEAT_NAME = re.compile(r"seat-([a-z0-9]+)\.state")


_read_hosting = Decoder(Hosting)


class TableFiles:
    """One table's folder, locked, and its transcript. The methods raise StoreError."""

    def __init__(self, folder: Path, lock: StateLock, hosting: Hosting) -> None:
        self.folder = folder
        self.hosting = hosting
        self.home = folder.parent.parent
        self._lock = lock
        self._journal = Journal(folder / "table.state", "table")
        self.transcript = Transcript(self.home)
        self._effect_store = EffectStore(self._journal, self.transcript)
        self._deleted = False
        self._is_new = False

    @classmethod
    def new(cls, home: Path, hosting: Hosting) -> "TableFiles":
        folder = home / "tables" / hosting.certificate[:8].hex()
        hosting = replace(hosting, opened=datetime.now().isoformat())
        lock = StateLock(folder)
        lock.take(first_time=True)  # no one else can have it, as the certificate is new
        files = cls(folder, lock, hosting)
        files._is_new = True  # so it has no game to look for among all those that are saved
        files.update(hosting)
        return files

    @classmethod
    def open(cls, folder: Path) -> "TableFiles | None":
        """Lock and read a saved table. None if a running host has it."""
        lock = StateLock(folder)
        if not lock.take():
            return None
        try:
            return cls(folder, lock, _hosting_in(folder))
        except StoreError:
            lock.release()
            raise

    def update(self, hosting: Hosting) -> None:
        self.hosting = hosting
        if not self._deleted:
            _host_journal(self.folder).replace(encode(hosting))

    def saved(self) -> tuple[SavedTable, list[bytes]]:
        """The table's notes, and the records of their game, whose file is then open for more."""
        saved = self._notes()
        records = self.transcript.reopen(saved.began.transcript) if saved.began else []
        self._check(saved, records)
        return saved, records

    def inspect(self) -> tuple[SavedTable, list[bytes]]:
        """As `saved`, but it changes nothing, and it checks the seats' journals too."""
        saved = self._notes()
        found = find_records(self.home, saved.began.transcript) if saved.began else None
        records = found[1] if found else []
        self._check(saved, records)
        if saved.began:
            self._saved_seats()
        return saved, records

    def past_records(self, name: str) -> list[bytes]:
        """The records of an earlier game of the evening. Empty if they cannot be had."""
        try:
            found = find_records(self.home, name)
        except StoreError:
            return []
        return found[1] if found else []

    def seat(self, slot: str) -> tuple[EffectStore, SavedSeat]:
        """The files of one of the host's own seats."""
        journal = Journal(self.folder / f"seat-{slot}.state", SEAT)
        try:
            return EffectStore(journal, None), SavedSeat.read(journal.read())
        except DecodeError:
            raise DamagedError(journal.path) from None

    def store(self, effect: Storing) -> None:
        if isinstance(effect, DeleteJournal):
            self._deleted = True
            delete_table(self.folder)
        else:
            if isinstance(effect, SyncTranscript):
                self.restore()
            self._effect_store.store(effect)

    def restore(self) -> None:
        """Write again whatever someone has deleted. Each seat sees to its own journal."""
        if self._deleted:
            self.transcript.restore()
            return
        if not _host_journal(self.folder).path.exists():
            self._lock.restore()
            self.update(self.hosting)
        self._effect_store.restore()

    def close(self) -> None:
        self.transcript.close()
        if self._deleted:  # again, as an SSH guest's seat saves from a thread of its own
            shutil.rmtree(self.folder, ignore_errors=True)
        self._lock.release(for_good=self._deleted)

    def _notes(self) -> SavedTable:
        try:
            notes = self._journal.read()
            saved = SavedTable.read(notes, self.hosting.terms)
        except DecodeError:
            raise DamagedError(self._journal.path) from None
        # A table that died in its first lobby has no notes either, and that one must open.
        may_have_lost_its_game = saved.began is None and (not notes or self._journal.is_torn)
        if may_have_lost_its_game and not self._is_new and self._was_playing():
            state = "is damaged" if self._journal.path.exists() else "is missing"
            raise DamagedError(self._journal.path, state)
        return saved

    def _was_playing(self) -> bool:
        records = consistency.latest_game(self.home, self.hosting.certificate)
        if records:
            return consistency.is_under_way(records)
        return any(seat.chose for seat in self._saved_seats())

    def _saved_seats(self) -> list[SavedSeat]:
        names = map(_SEAT_NAME.fullmatch, disk.names_in(self.folder))
        return [self.seat(name[1])[1] for name in names if name]

    def _check(self, saved: SavedTable, records: list[bytes]) -> None:
        """Check that the notes and the transcript each have all that the other counts on."""
        if saved.began is None:
            return
        if len(records) < RECORDS_AT_THE_START:
            raise StoreError(
                f"The game cannot go on without its file, whose name ends {saved.began.transcript}"
                f"{SUFFIX}. Put it back in {shown(self.home / 'games')} under its own name."
            )
        if not consistency.unopened_seals(records) <= {note.seal for note in saved.game.shown}:
            raise DamagedError(self._journal.path)


def saved_tables(home: Path) -> list[Path]:
    """The folders of the tables that were not closed."""
    parent = home / "tables"
    folders = [parent / name for name in disk.names_in(parent) if _FOLDER_NAME.fullmatch(name)]
    return [
        folder
        for folder in folders
        if any(name.endswith(".state") for name in disk.names_in(folder))
    ]


def delete_table(folder: Path) -> None:
    # host.state first, so that after a crash what is left cannot pass for a whole table.
    _host_journal(folder).delete()
    shutil.rmtree(folder, ignore_errors=True)


def _host_journal(folder: Path) -> Journal:
    return Journal(folder / "host.state", "host")


def _hosting_in(folder: Path) -> Hosting:
    journal = _host_journal(folder)
    try:
        return _read_hosting(b"".join(journal.read()))
    except DecodeError:
        state = "is damaged" if journal.path.exists() else "is missing"
        raise DamagedError(journal.path, state) from None
