"""What the table and the seat ask of the world. The shell must do it all, in the order given."""

from msgspec import Struct

from fichead_net.transcript.codec import encode
from fichead_net.wire.messages import Message


class BeginTranscript(Struct, frozen=True):
    """Start a transcript, with `name` in its file's name."""

    name: str


class AppendRecord(Struct, frozen=True):
    data: bytes


class SyncTranscript(Struct, frozen=True):
    """Go no further until the transcript is on the disk."""


class WriteJournal(Struct, frozen=True):
    """Add to the private journal."""

    data: bytes
    sync: bool = True

    def __repr__(self) -> str:
        return "Note(<private>)"


class DeleteJournal(Struct, frozen=True):
    """Delete the private journal."""


class Send(Struct, frozen=True):
    link: int
    data: bytes


class HangUp(Struct, frozen=True):
    """Close a link, after what was sent on it."""

    link: int


Storing = BeginTranscript | AppendRecord | SyncTranscript | WriteJournal | DeleteJournal
Effect = Storing | Send | HangUp


class Outbox:
    def __init__(self) -> None:
        self._effects: list[Effect] = []

    def add(self, *effects: Effect) -> None:
        self._effects += effects

    def send(self, message: Message, *links: int) -> None:
        data = encode(message)
        self._effects += [Send(link, data) for link in links]

    def drain(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        return effects
