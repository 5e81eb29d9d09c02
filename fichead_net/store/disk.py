"""Writing that survives a crash, and errors that say what to do."""

import errno
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from fichead_net.text import as_text
from fichead_net.transcript.container import (
    MAX_FILE,
    Contents,
    ForeignFileError,
    format_of,
    latest_format,
    recover,
    unwrap,
)

PAUSES_FOR_A_SCANNER = (0.01, 0.05, 0.2, 0.5)  # seconds
_HELD_OPEN = (5, 32, 33)  # Windows' codes for denied access, and for a file that is in use
_NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)
_APPEND = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)  # Windows would rewrite newlines


class StoreError(Exception):
    """A file could not be read or saved. The message is for the user."""


class DamagedError(StoreError):
    """One of our own files does not hold what we wrote."""

    def __init__(self, path: Path, state: str = "is damaged") -> None:
        super().__init__(
            f"{shown(path)} {state}, so that game cannot be carried on. Put back a good copy, "
            "or give the game up: run fichead, and choose Clear abandoned games."
        )
        self.path = path


def shown(path: Path) -> str:
    return as_text(str(path))


def cannot_save(path: Path, error: OSError, *, first_time: bool = False) -> StoreError:
    """The system's error, as advice.

    Another data folder is advised only the `first_time` that a game is saved. After that, its
    secrets are in this one, and to move would be to lose the seat.
    """
    if error.errno in _NO_ROOM:
        way_out = "Free some space, then try again."
    elif not Path(path.anchor).exists():
        way_out = "Connect its drive, then try again. For a new game, FICHEAD_HOME may name "
        way_out += "another folder."
    elif _is_held(error) and not first_time:
        way_out = "A virus scanner or a sync tool may have it open. Pause that, and check that "
        way_out += "the file is not read-only, then try again."
    elif first_time:
        way_out = "Set FICHEAD_HOME to a folder that you can write to, then try again."
    else:
        way_out = "Make it and its folder writable again, then try again: what was saved "
        way_out += "is kept there."
    return StoreError(f"Cannot save to {shown(path)}: {error.strerror}. {way_out}")


@contextmanager
def saving(path: Path, *, first_time: bool = False) -> Iterator[None]:
    """Turn an OSError into a StoreError with advice. Code run on every move uses a plain `try`."""
    try:
        yield
    except OSError as error:
        raise cannot_save(path, error, first_time=first_time) from None


def names_in(folder: Path) -> list[str]:
    """The names in a folder, in order. One that is missing, or cannot be read, has none."""
    try:
        return sorted(path.name for path in folder.iterdir())
    except OSError:
        return []


def read(path: Path, limit: int = MAX_FILE) -> bytes:
    """Read a file, up to one byte more than `limit`, which is enough to know it is too big."""
    try:
        # Opening a pipe could wait for ever. One that a shell makes has no suffix, and is read.
        if path.suffix and path.is_fifo():
            raise StoreError(f"{shown(path)} is a pipe, and not a Fichead transcript.")
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise StoreError(f"Cannot read {shown(path)}: {error.strerror}.") from None


def read_items(path: Path, kind: str) -> tuple[Contents, int]:
    """A file's items, and its size."""
    data = read(path)
    try:
        return unwrap(kind, data), len(data)
    except ForeignFileError as error:
        raise StoreError(f"{shown(path)} {error}") from None


def read_own(
    path: Path, kind: str, is_whole: Callable[[list[bytes]], bool]
) -> tuple[Contents, int]:
    """As `read_items`, for a file that we may have been killed while writing.

    A torn last item is left out, and `is_whole` tells whether the last is torn. Any other harm
    raises DamagedError. The file is not changed.
    """
    data = read(path)
    try:
        contents = recover(kind, data, is_whole)
    except ForeignFileError as error:
        if (format_of(kind, data) or 0) > latest_format(kind):
            raise StoreError(f"{shown(path)} {error}") from None
        raise DamagedError(path) from None
    if contents.damaged:
        raise DamagedError(path)
    return contents, len(data)


def set_aside(path: Path) -> Path:
    """Rename a damaged file so that nothing looks at it again. It is never deleted."""
    names = (f"{path.name}.{number}.damaged" for number in count(1))
    with saving(path):
        unused = next(name for name in names if not path.with_name(name).exists())
        return path.rename(path.with_name(unused))


def make_folder(path: Path) -> None:
    """Make a folder, and any above it, for the owner alone."""
    if path.is_dir():
        return
    if path.parent != path:  # the root of a missing drive is its own parent
        make_folder(path.parent)
    # Windows takes 0o700 to mean whoever runs this. After one run as an administrator, that
    # would shut the user out. There the folder inherits the permissions of the user's profile.
    mode = 0o777 if sys.platform == "win32" else 0o700
    path.mkdir(mode=mode, exist_ok=True)
    sync_folder(path.parent)


def create(path: Path, data: bytes) -> None:
    """Write a file that appears whole or not at all, and that only its owner can read."""
    make_folder(path.parent)
    draft = path.with_name(f"{path.name}.{os.getpid()}.new")
    try:
        with open(draft, "wb", opener=_open_privately) as file:
            file.write(data)
            sync(file)
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def _replace(draft: Path, path: Path) -> None:
    """Rename `draft` over `path`, retrying while a scanner or sync tool on Windows has either."""
    for pause in PAUSES_FOR_A_SCANNER:
        try:
            draft.replace(path)
            return
        except OSError as error:
            if not _is_held(error):
                raise
        time.sleep(pause)
    draft.replace(path)


def _is_held(error: OSError) -> bool:
    return getattr(error, "winerror", None) in _HELD_OPEN


def _open_privately(name: str, flags: int) -> int:
    return os.open(name, flags, 0o600)


def append(path: Path, data: bytes, *, synced: bool) -> None:
    """Add to a file that is there. Raises FileNotFoundError if it is not."""
    descriptor = os.open(path, _APPEND)
    try:
        while data:  # a disk that is filling takes a part, and refuses only the next write
            written = os.write(descriptor, data)
            data = data[written:]
        if synced:
            _sync_descriptor(descriptor)
    finally:
        os.close(descriptor)


def sync(file: BinaryIO) -> None:
    """Return only when what was written would outlast a power cut."""
    file.flush()
    _sync_descriptor(file.fileno())


def _sync_descriptor(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # fsync alone stops at the drive's cache; some drives lack this
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_folder(path: Path) -> None:
    """Sync a folder, so that a new file's name lasts. Windows has no need of this."""
    with suppress(OSError):
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
