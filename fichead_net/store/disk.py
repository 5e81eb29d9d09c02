"""Writing that survives a crash, and errors that say what to do."""

import errno
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from fichead_net.text import as_text
from fichead_net.transcript.container import MAX_FILE, Contents, ForeignFileError, recover, unwrap


class StoreError(Exception):
    """The message is for the user."""


@contextmanager
def saving(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        way_out = (
            "Free some space"
            if error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)
            else "Set FICHEAD_HOME to a folder that you can write to"
        )
        reason = f"Cannot save to {shown(path)}: {error.strerror}. {way_out}, then try again."
        raise StoreError(reason) from None


def shown(path: Path) -> str:
    return as_text(str(path))


def read(path: Path, limit: int = MAX_FILE) -> bytes:
    """At most one byte more than `limit`, which is enough to know that a file is too big."""
    try:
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


def reopen(path: Path, kind: str, is_whole: Callable[[list[bytes]], bool]) -> Contents:
    """Only for the file's one writer: a torn last item is cut off."""
    data = read(path)
    try:
        contents = recover(kind, data, is_whole)
    except ForeignFileError as error:
        raise StoreError(f"{shown(path)} {error}") from None
    if contents.whole < len(data) and not contents.damaged:
        with saving(path):
            os.truncate(path, contents.whole)
    return contents


def make_folder(path: Path) -> None:
    if not path.is_dir():
        make_folder(path.parent)
        path.mkdir(mode=0o700, exist_ok=True)
        sync_folder(path.parent)


def create(path: Path, data: bytes) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    make_folder(path.parent)
    draft = path.with_name(f"{path.name}.{os.getpid()}.new")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(data)
            sync(file)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def sync(file: BinaryIO) -> None:
    file.flush()
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # fsync alone stops at the drive's cache; some drives lack this
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
            return
    os.fsync(file.fileno())


def sync_folder(path: Path) -> None:
    """Windows cannot open a folder, and has no need to."""
    with suppress(OSError):
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
