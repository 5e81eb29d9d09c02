"""The transcript that a table or a seat is writing."""

import os
from contextlib import suppress
from datetime import datetime
from itertools import count, pairwise
from pathlib import Path
from typing import BinaryIO

from fichead_net.board.findings import Fault
from fichead_net.board.verifier import open_game
from fichead_net.store import disk
from fichead_net.store.disk import DamagedError, StoreError, cannot_save, saving
from fichead_net.store.home import SUFFIX, files_of, new_stamp, past_games
from fichead_net.transcript.container import TRANSCRIPT, header, wrap
from fichead_net.transcript.entries import FORMATS
from fichead_net.transcript.records import hash_before, is_signed_record, record_hash


class Transcript:
    """One game's file at a time, open for adding records. The methods raise StoreError."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._folder = home / "games"
        self._file: BinaryIO | None = None
        self.path = self._folder  # until a game begins
        self._unsynced = False
        self.times_restored = 0

    def begin(self, name: str, version: int) -> None:
        self.close()
        with saving(self._folder):
            disk.make_folder(self._folder)
            stem = f"{new_stamp(self._folder, datetime.now())}-{name}"
            for number in count(1):  # two spectators on one laptop choose the same name
                ending = SUFFIX if number == 1 else f"-{number}{SUFFIX}"
                self.path = self._folder / (stem + ending)
                with suppress(FileExistsError):
                    self._file = self.path.open("x+b")
                    self._file.write(header(TRANSCRIPT, version))
                    break
            disk.sync_folder(self._folder)

    def reopen(self, name: str) -> list[bytes]:
        """Carry on with the file that was saved under `name`, and give its records."""
        found = find_records(self._home, name)
        if found is None:
            return []
        self.path, records = found
        whole = len(header(TRANSCRIPT)) + sum(len(wrap(record)) for record in records)
        with saving(self.path):
            os.truncate(self.path, whole)  # a torn last record was never sent to anyone
            self._file = self.path.open("a+b")
        for record in self._later_in_copies(name, records):
            self.add(record)
            records.append(record)
        self._unsynced = True  # a killed process may have written what it never synced
        self.sync()
        return records

    def _later_in_copies(self, name: str, records: list[bytes]) -> list[bytes]:
        """Later records from a copy. A sync tool may leave the older file under our name.

        The name only says where to look. A copy counts if the table signed it, and it goes on
        from exactly where our file stops.
        """
        longest = records
        for path in past_games(self._home):
            if name in path.name and path != self.path:
                with suppress(StoreError):
                    copy = read_records(path)
                    if len(copy) > len(longest) and copy[: len(records)] == records:
                        longest = copy
        return longest[len(records) :]

    def add(self, record: bytes) -> None:
        assert self._file
        try:
            self._file.write(wrap(record))
            self._file.flush()
        except OSError as error:
            raise cannot_save(self.path, error) from None
        self._unsynced = True

    def sync(self) -> None:
        try:
            if self._file and self._unsynced:
                disk.sync(self._file)
                self._unsynced = False
        except OSError as error:
            raise cannot_save(self.path, error) from None

    def restore(self) -> None:
        """If someone has deleted the file, write it again from the handle that is still open."""
        if self._file is None or os.path.exists(self.path):  # noqa: PTH110, which never raises
            return
        with saving(self.path):
            self._file.seek(0)
            disk.create(self.path, self._file.read())
            self._file.close()
            self._file = self.path.open("a+b")
        self.times_restored += 1

    def close(self) -> None:
        if self._file:
            with suppress(OSError):  # a full disk, which has been reported already
                self._file.close()
        self._file = None
        self._unsynced = False


def find_records(home: Path, name: str) -> tuple[Path, list[bytes]] | None:
    """The fullest file that was saved under `name`, and its records. None if none has any."""
    files = [(path, read_records(path)) for path in files_of(home, name)]
    begun = [(path, records) for path, records in files if records]
    return max(begun, key=lambda file: len(file[1]), default=None)


def read_records(path: Path) -> list[bytes]:
    """A file's records, but for a torn last one. Raises DamagedError if any is altered."""
    written = disk.read(path).rstrip(b"\0")
    if any(header(TRANSCRIPT, version).startswith(written) for version in FORMATS):
        return []  # cut off before its first record
    contents, _ = disk.read_own(path, TRANSCRIPT, _ends_signed)
    records = contents.items
    if records and not _are_signed(records):
        raise DamagedError(path)
    return records


def _are_signed(records: list[bytes]) -> bool:
    """Whether the table signed every record. Signed ones that break the rules are not damage."""
    if not _ends_signed(records):
        return False
    table_key = open_game(records[0]).opening.key
    # A signed record vouches for the one whose hash it holds, and a hash is the quicker check.
    return all(
        record_hash(record) == hash_before(following) or is_signed_record(table_key, record)
        for record, following in pairwise(records)
    )


def _ends_signed(records: list[bytes]) -> bool:
    try:
        table_key = open_game(records[0]).opening.key
    except Fault:
        return False
    return is_signed_record(table_key, records[-1])
