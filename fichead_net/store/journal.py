"""A private file of notes. Each has a checksum, since no signature guards it."""

import os
from pathlib import Path
from zlib import crc32

from fichead_net.store import disk
from fichead_net.store.disk import DamagedError, cannot_save, saving
from fichead_net.transcript.container import header, wrap

CHECKSUM_SIZE = 4


class Journal:
    """Notes that are only ever added to the end, so that a crash can tear only the last.

    Anyone may read it. Only the holder of its lock may change it.
    """

    def __init__(self, path: Path, kind: str, first: bytes | None = None) -> None:
        """`first` is a note that heads the file whenever it is made."""
        self.path = path
        self._kind = kind
        self._heading = [] if first is None else [first]
        self._torn_at: int | None = None
        self._notes: list[bytes] = []  # all that the file should hold, in case it is deleted

    @property
    def is_torn(self) -> bool:
        """Whether `read` left out an unfinished last note."""
        return self._torn_at is not None

    def read(self) -> list[bytes]:
        """The whole notes. Raises StoreError, and DamagedError if any has been altered."""
        if not os.path.exists(self.path):  # noqa: PTH110, as Path.exists raises if access is denied
            return []
        contents, size = disk.read_own(self.path, self._kind, lambda items: _is_sound(items[-1]))
        if not all(map(_is_sound, contents.items)):
            raise DamagedError(self.path)
        self._torn_at = contents.whole if contents.whole < size else None
        self._notes = [item[CHECKSUM_SIZE:] for item in contents.items]
        return list(self._notes)

    def add(self, note: bytes, *, sync: bool = True) -> None:
        try:
            if self._torn_at is not None:
                os.truncate(self.path, self._torn_at)
                self._torn_at = None
            disk.append(self.path, wrap(_with_checksum(note)), synced=sync)
            self._notes.append(note)
        except (FileNotFoundError, NotADirectoryError):
            self.replace(*(self._notes or self._heading), note)
        except OSError as error:
            raise cannot_save(self.path, error) from None

    def replace(self, *notes: bytes) -> None:
        """Replace all the notes. A crash leaves either all the old, or all the new."""
        items = b"".join(wrap(_with_checksum(note)) for note in notes)
        with saving(self.path):
            disk.create(self.path, header(self._kind) + items)
        self._torn_at = None
        self._notes = list(notes)

    def restore(self) -> None:
        """Write the file again, if someone has deleted it."""
        if self._notes and not os.path.exists(self.path):  # noqa: PTH110, as above
            self.replace(*self._notes)

    def delete(self) -> None:
        self._notes = []
        with saving(self.path):
            self.path.unlink(missing_ok=True)


def _with_checksum(note: bytes) -> bytes:
    return crc32(note).to_bytes(CHECKSUM_SIZE) + note


def _is_sound(item: bytes) -> bool:
    return item == _with_checksum(item[CHECKSUM_SIZE:])
