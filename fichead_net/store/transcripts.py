"""The transcript that a table or a seat is writing."""

from contextlib import suppress
from datetime import datetime
from glob import escape
from itertools import count
from pathlib import Path
from typing import BinaryIO

from fichead_net.board.findings import Fault
from fichead_net.board.verifier import open_game
from fichead_net.store import disk
from fichead_net.store.disk import StoreError, saving
from fichead_net.store.home import SUFFIX, newest_first
from fichead_net.transcript.container import TRANSCRIPT, header, wrap
from fichead_net.transcript.records import is_signed_record


def _ends_signed(records: list[bytes]) -> bool:
    with suppress(Fault):
        return is_signed_record(open_game(records[0]).opening.key, records[-1])
    return False


class Transcript:
    def __init__(self, home: Path) -> None:
        self._folder = self.path = home / "games"
        self._file: BinaryIO | None = None
        self.unsynced = False

    def reopen(self, name: str) -> list[bytes]:
        """The records saved under `name`, less a torn last one."""
        for path in newest_first(self._folder, f"*-{escape(name)}*{SUFFIX}"):
            if not disk.read(path)[len(header(TRANSCRIPT)) :].strip(b"\0"):
                continue  # cut off before its first record
            contents = disk.reopen(path, TRANSCRIPT, _ends_signed)
            if contents.damaged:
                raise StoreError(f"{disk.shown(path)} is damaged, so that game cannot go on here.")
            with saving(path):
                self.path, self._file = path, path.open("ab")
                disk.sync(self._file)  # a killed process may have written what it never synced
            return contents.items
        return []

    def begin(self, name: str) -> None:
        self.close()
        with saving(self._folder):
            disk.make_folder(self._folder)
            stem = f"{datetime.now():%Y-%m-%d-%H%M}-{name}"
            for copy in count(1):  # two spectators on one laptop choose the same name
                self.path = self._folder / f"{stem if copy == 1 else f'{stem}-{copy}'}{SUFFIX}"
                with suppress(FileExistsError):
                    self._file = self.path.open("xb")
                    self._file.write(header(TRANSCRIPT))
                    break
            disk.sync_folder(self._folder)

    def add(self, record: bytes) -> None:
        assert self._file
        with saving(self.path):
            self._file.write(wrap(record))
            self._file.flush()
        self.unsynced = True

    def sync(self) -> None:
        if self._file and self.unsynced:
            with saving(self.path):
                disk.sync(self._file)
            self.unsynced = False

    def close(self) -> None:
        if self._file:
            with suppress(OSError):  # a full disk, which has been reported already
                self._file.close()
        self._file, self.unsynced = None, False
