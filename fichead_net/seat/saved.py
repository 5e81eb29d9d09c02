"""A seat's private journal: its secret, and what it must not forget having said or been told."""

from collections.abc import Iterable

from msgspec import Struct, field
from msgspec.structs import replace

from fichead_net.board.board import TurnId
from fichead_net.rules.cards import Cards
from fichead_net.transcript.codec import Decoder, Hash

SLIPS_IN_A_HAND = 2  # the cards dealt, and any drawn


class Sat(Struct, frozen=True, tag="sat"):
    """An offer was taken up. The seat's key, chain and salts all grow from `secret`."""

    secret: Hash
    table_id: Hash
    name: str
    transcript: str


class Chose(Struct, frozen=True, tag="chose"):
    """A move that may have been sent. No other is ever signed for that turn."""

    turn_id: TurnId = field(name="turn")
    cards: Cards
    timed_out: bool = False


class Slipped(Struct, frozen=True, tag="slipped"):
    """Cards that the table signed for, so that it cannot give others after a restart."""

    slip: bytes


_read = Decoder[Sat | Chose | Slipped](Sat | Chose | Slipped)


class SavedSeat(Struct, frozen=True):
    """The whole journal, folded."""

    sat: Sat | None = None
    chose: Chose | None = None
    slips: tuple[bytes, ...] = ()  # the latest

    @classmethod
    def read(cls, notes: Iterable[bytes]) -> "SavedSeat":
        """Raises DecodeError."""
        saved = cls()
        for note in map(_read, notes):
            match note:
                case Sat():
                    saved = cls(note)
                case Chose():
                    saved = replace(saved, chose=note)
                case Slipped(slip):
                    saved = replace(saved, slips=(*saved.slips, slip)[-SLIPS_IN_A_HAND:])
        return saved
