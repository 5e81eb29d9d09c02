"""Keeping two windows from using one saved table or seat."""

from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from fichead_net.store import disk


class StateLock:
    """A lock on private state, which the system lets go if the process dies.

    It is a file of its own beside the state, since replacing a locked file would undo the lock.
    """

    def __init__(self, state: Path) -> None:
        self._path = state.with_suffix(".lock")
        self._lock = FileLock(self._path, mode=0o600, thread_local=False)

    def take(self, *, first_time: bool = False) -> bool:
        """Take the lock. False if another window has it. Raises StoreError."""
        with disk.saving(self._path.parent, first_time=first_time):
            disk.make_folder(self._path.parent)
            try:
                self._lock.acquire(blocking=False)
            except Timeout:
                return False
        return True

    def restore(self) -> None:
        """Take the lock again if someone has deleted its file. Raises StoreError."""
        if not self._path.exists():
            self._lock.release()
            self.take()

    def release(self, *, for_good: bool = False) -> None:
        """Let go of the lock.

        `for_good` is for when the state has gone, and leaves no file behind.
        """
        self._lock.release()
        if for_good:
            with suppress(OSError):
                self._path.unlink()
