"""One party's files, and the effects that change them."""

from fichead_net.effects import (
    AppendRecord,
    BeginTranscript,
    DeleteJournal,
    ReplaceJournal,
    Storing,
    SyncTranscript,
    WriteJournal,
)
from fichead_net.store.journal import Journal
from fichead_net.store.transcripts import Transcript


class EffectStore:
    """Does to the disk what a table or a seat asks for.

    The host's own seats are given no transcript: they share the table's.
    """

    def __init__(self, journal: Journal, transcript: Transcript | None) -> None:
        self.journal = journal
        self.transcript = transcript

    def restore(self) -> None:
        """Write again whatever someone has deleted. Raises StoreError."""
        if self.transcript:
            self.transcript.restore()
        self.journal.restore()

    def store(self, effect: Storing) -> None:
        """Raises StoreError."""
        match effect:
            case AppendRecord(data) if self.transcript:
                self.transcript.add(data)
            case SyncTranscript():
                self.restore()
                if self.transcript:
                    self.transcript.sync()
            case BeginTranscript(name, version) if self.transcript:
                self.transcript.begin(name, version)
            case WriteJournal(data, sync):
                self.journal.add(data, sync=sync)
            case ReplaceJournal(notes):
                self.journal.replace(*notes)
            case DeleteJournal():
                self.journal.delete()
