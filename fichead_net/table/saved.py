"""The table's private journal: all that it needs, beside the transcript, to carry on."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.transcript.codec import Decoder, Hash
from fichead_net.transcript.entries import Unsealed
from fichead_net.wire.messages import Terms


class Lobby(Struct, frozen=True, tag="lobby"):
    terms: Terms
    wins: dict[str, int]


class Began(Struct, frozen=True, tag="began"):
    secret: Hash
    transcript: str
    bots: dict[str, str]  # name: level
    host: str  # the host's own player, if there is one


class Shown(Struct, frozen=True, tag="shown"):
    """A discard, as its owner opened it to the table."""

    seal: Hash
    unsealed: Unsealed


class Paused(Struct, frozen=True, tag="paused"):
    paused: bool


_read = Decoder[Lobby | Began | Shown | Paused](Lobby | Began | Shown | Paused)


class SavedTable(Struct, frozen=True):
    lobby: Lobby
    began: Began | None = None
    shown: tuple[Shown, ...] = ()
    paused: bool = False

    @classmethod
    def read(cls, notes: Iterable[bytes], terms: Terms) -> "SavedTable":
        """`terms` serve until a note gives others."""
        saved = cls(Lobby(terms, {}))
        for note in map(_read, notes):
            match note:
                case Lobby():
                    saved = cls(note)
                case Began():
                    saved = cls(saved.lobby, note)
                case Shown():
                    saved = replace(saved, shown=(*saved.shown, note))
                case Paused(paused):
                    saved = replace(saved, paused=paused)
        return saved
