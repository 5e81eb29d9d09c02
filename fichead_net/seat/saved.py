"""A seat's private journal. Its cards are not in it: the secret and the transcript give those."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.rules.cards import Cards
from fichead_net.transcript.codec import Decoder, Hash


class Sat(Struct, frozen=True, tag="sat"):
    secret: Hash
    table_id: Hash
    name: str
    transcript: str


class Chose(Struct, frozen=True, tag="chose"):
    """A move that may have been sent. No other is ever signed for that turn."""

    turn: tuple[int, int]
    cards: Cards
    timed_out: bool = False


_read = Decoder[Sat | Chose](Sat | Chose)


class SavedSeat(Struct, frozen=True):
    sat: Sat | None = None
    chose: Chose | None = None

    @classmethod
    def read(cls, notes: Iterable[bytes]) -> "SavedSeat":
        saved = cls()
        for note in map(_read, notes):
            saved = cls(note) if isinstance(note, Sat) else replace(saved, chose=note)
        return saved
