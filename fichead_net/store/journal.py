"""A private file of notes. Each has a checksum, since no signature guards it."""

from pathlib import Path
from zlib import crc32

from fichead_net.store import disk
from fichead_net.store.disk import StoreError, saving
from fichead_net.transcript.container import header, wrap


class Journal:
    def __init__(self, path: Path, kind: str, first: bytes | None = None) -> None:
        """`first` is a note that heads the file whenever it is made."""
        self.path, self._kind, self._first = path, kind, first

    def read(self) -> list[bytes]:
        """Only for the holder of the journal's lock: a torn last note is cut off."""
        if not self.path.exists():
            return []
        contents = disk.reopen(
            self.path, self._kind, lambda items: items[-1] == _checked(items[-1][4:])
        )
        notes = [item[4:] for item in contents.items]
        if contents.damaged or contents.items != list(map(_checked, notes)):
            raise self.damaged()
        return notes

    def damaged(self) -> StoreError:
        return StoreError(
            f"{disk.shown(self.path)} is damaged, so that game cannot be carried on. "
            "Move the file away to be rid of this message."
        )

    def add(self, note: bytes, *, sync: bool = True) -> None:
        with saving(self.path):
            if not self.path.exists():
                self.replace(*([] if self._first is None else [self._first]), note)
                return
            with self.path.open("ab") as file:
                file.write(wrap(_checked(note)))
                if sync:
                    disk.sync(file)

    def replace(self, *notes: bytes) -> None:
        with saving(self.path):
            items = b"".join(wrap(_checked(note)) for note in notes)
            disk.create(self.path, header(self._kind) + items)

    def delete(self) -> None:
        with saving(self.path):
            self.path.unlink(missing_ok=True)


def _checked(note: bytes) -> bytes:
    return crc32(note).to_bytes(4) + note
