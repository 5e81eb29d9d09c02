"""Which seats this computer's own player has sat in: a note in mine/ for each."""

from contextlib import suppress
from pathlib import Path

from fichead_net.store.disk import StoreError
from fichead_net.store.journal import Journal

FOLDER = "mine"


def note_my_seat(home: Path, table_id: bytes, key: bytes) -> None:
    """Raises StoreError."""
    journal = _journal(home, table_id, key)
    if not journal.path.exists():
        journal.replace(table_id + key)


def is_my_seat(home: Path, table_id: bytes, key: bytes) -> bool:
    """A note that is damaged says nothing."""
    with suppress(StoreError):
        return _journal(home, table_id, key).read() == [table_id + key]
    return False


def _journal(home: Path, table_id: bytes, key: bytes) -> Journal:
    return Journal(home / FOLDER / f"{table_id[:8].hex()}-{key[:8].hex()}.note", FOLDER)
