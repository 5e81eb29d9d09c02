"""What the table and the seat ask of the world.

A machine does no I/O. It returns a list of these, and its shell performs them in the order given,
stopping at the first that fails. So the order is the promise: what comes before a Send has been
done by the time that anyone hears of it.
"""

from msgspec import Struct

from fichead_net.transcript.codec import encode
from fichead_net.wire.messages import Message

ConnectionId = int
"""The shell numbers connections in the order that they are made, and never reuses a number."""


class BeginTranscript(Struct, frozen=True):
    """Start a transcript, with `name` in its file's name."""

    name: str
    version: int  # the game's format


class AppendRecord(Struct, frozen=True):
    """Add to the transcript. A power cut may still lose it, until the next sync."""

    data: bytes


class SyncTranscript(Struct, frozen=True):
    """Go no further until the transcript is on the disk."""


class WriteJournal(Struct, frozen=True):
    """Add a note to the private journal."""

    data: bytes
    sync: bool = True

    def __repr__(self) -> str:
        return "WriteJournal(<private>)"


class ReplaceJournal(Struct, frozen=True):
    """Make these notes the whole private journal. A crash leaves either the old or the new."""

    notes: tuple[bytes, ...]

    def __repr__(self) -> str:
        return "ReplaceJournal(<private>)"


class DeleteJournal(Struct, frozen=True):
    """Delete the private journal."""


class Send(Struct, frozen=True):
    """Send one encoded message, waiting for no one."""

    connection: ConnectionId
    data: bytes


class HangUp(Struct, frozen=True):
    """Close a connection, after what was sent on it."""

    connection: ConnectionId


Storing = (
    BeginTranscript | AppendRecord | SyncTranscript | WriteJournal | ReplaceJournal | DeleteJournal
)
Effect = Storing | Send | HangUp


class Outbox:
    """The effects of one step. All the parts of a machine share one, which keeps their order."""

    def __init__(self) -> None:
        self._effects: list[Effect] = []

    def add(self, *effects: Effect) -> None:
        self._effects += effects

    def send(self, message: Message, *connections: ConnectionId) -> None:
        """Send a message to these connections, encoding it once."""
        if connections:
            data = encode(message)
            self._effects += [Send(connection, data) for connection in connections]

    def drain(self) -> list[Effect]:
        """Hand over the effects so far, and start afresh."""
        effects = self._effects
        self._effects = []
        return effects
