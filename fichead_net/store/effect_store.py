"""One party's files, and the effects that change them."""

from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from fichead_net.effects import (
    AppendRecord,
    BeginTranscript,
    DeleteJournal,
    Storing,
    SyncTranscript,
    WriteJournal,
)
from fichead_net.store import disk
from fichead_net.store.journal import Journal
from fichead_net.store.transcripts import Transcript


class StateLock:
    """A lock on private state, which the system lets go if the process dies."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = FileLock(path, mode=0o600, thread_local=False)

    def take(self) -> bool:
        with disk.saving(self._path.parent):
            disk.make_folder(self._path.parent)
            try:
                self._lock.acquire(blocking=False)
            except Timeout:
                return False
        return True

    def release(self, *, for_good: bool = False) -> None:
        self._lock.release()
        if for_good:
            with suppress(OSError):
                self._path.unlink()


class EffectStore:
    def __init__(self, journal: Journal, transcript: Transcript | None) -> None:
        """The host's own seats have no transcript, and leave forgetting to the table."""
        self.journal, self.transcript = journal, transcript

    def store(self, effect: Storing) -> None:
        match effect:
            case AppendRecord(data) if self.transcript:
                self.transcript.add(data)
            case SyncTranscript() if self.transcript:
                self.transcript.sync()
            case BeginTranscript(name) if self.transcript:
                self.transcript.begin(name)
            case WriteJournal(data, sync):
                self.journal.add(data, sync=sync)
            case DeleteJournal() if self.transcript:
                self.journal.delete()
