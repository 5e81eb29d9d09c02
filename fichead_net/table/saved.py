"""The table's private journal: all that it needs, beside the transcript, to carry on.

The journal is a list of notes. The first few say how the evening stands, and the rest belong to
the game in play. They are dropped, with that game's secret, when the table goes back to the lobby.
"""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.audit.standings import Standing
from fichead_net.effects import DeleteJournal, Outbox, ReplaceJournal, WriteJournal
from fichead_net.options import Route
from fichead_net.transcript.codec import Count, Decoder, Hash, Signature, encode
from fichead_net.transcript.entries import PreviousGame, SeatNumber, Unsealed
from fichead_net.wire.messages import Terms

MOST_STALE_NOTES = 100  # before the journal is written afresh, so that it cannot grow without end


class Agreed(Struct, frozen=True, tag="lobby"):
    """The terms of the next game."""

    terms: Terms
    wins: dict[str, int]  # wins by name, found only in old journals; a Roll overrides them


class Identity(Struct, frozen=True):
    """Someone who has played: their id, and what they first came with."""

    id: Count
    badge: Hash | None = None
    asked: str = ""  # the name that they first asked for


class SavedPerson(Struct, frozen=True, omit_defaults=True):
    """A person as the journal has them: enough to know them again."""

    name: str
    ticket: Hash | None
    arrival: Count = 0
    by_ssh: bool = False
    by_phone: bool = False
    wants_seat: bool = True
    is_ready: bool = False
    identity: Identity | None = None
    by_name_alone: bool = False
    has_sat: bool = False
    bot: str = ""
    host: bool = False

    @property
    def route(self) -> Route:
        if self.by_phone:
            return Route.PHONE
        return Route.SSH if self.by_ssh else Route.NETWORK


class SavedCallOff(Struct, frozen=True):
    """The proof of a call-off, for a seat that was away at the time."""

    keys: tuple[Hash, ...]
    signature: Signature


class Roll(Struct, frozen=True, tag="roll"):
    """Who has been here this evening. Each one replaces the last."""

    people: tuple[SavedPerson, ...] = ()  # in the order of their claim to a seat
    removed: tuple[SavedPerson, ...] = ()
    wins: tuple[tuple[str, Count], ...] = ()  # by name; they show only until there are standings
    last_game: Hash | None = None  # the latest that is over, and has been counted
    last_transcript: str = ""  # found only in old journals; `transcripts` overrides it
    transcripts: tuple[str, ...] = ()  # names of the latest games' files, the earliest first
    call_offs: tuple[SavedCallOff, ...] = ()
    standings: tuple[Standing, ...] = ()
    games: Count = 0  # the number of the last that ended or was called off
    previous: PreviousGame | None = None  # that game, as the next opening will name it

    @property
    def past_transcripts(self) -> tuple[str, ...]:
        return self.transcripts or tuple(filter(None, [self.last_transcript]))


class Began(Struct, frozen=True, tag="began"):
    """A game has its roster."""

    secret: Hash
    transcript: str
    bots: dict[str, str]  # name: level
    host: str  # the host's own player, if there is one


class Shown(Struct, frozen=True, tag="shown"):
    """A discard, as its owner opened it to the table."""

    seal: Hash
    unsealed: Unsealed


class Paused(Struct, frozen=True, tag="paused"):
    """The host has paused the game, or carried on."""

    paused: bool


class Revealed(Struct, frozen=True, tag="revealed"):
    """The link of a seat that is leaving, and so cannot be asked for it again."""

    shuffle: Count
    seat: SeatNumber
    link: Hash


class Absent(Struct, frozen=True, tag="absent"):
    """The seats that are not waited for. Each one replaces the last."""

    dropped: tuple[SeatNumber, ...] = ()
    gone_home: tuple[SeatNumber, ...] = ()


GameNote = Began | Shown | Paused | Revealed | Absent
_read = Decoder[Agreed | Roll | GameNote](Agreed | Roll | GameNote)


class SavedGame(Struct, frozen=True):
    """The notes of one game, folded."""

    shown: tuple[Shown, ...] = ()
    revealed: tuple[Revealed, ...] = ()
    paused: bool = False
    absent: Absent = Absent()

    def after(self, note: Shown | Paused | Revealed | Absent) -> "SavedGame":
        match note:
            case Shown():
                return replace(self, shown=(*self.shown, note))
            case Revealed():
                return replace(self, revealed=(*self.revealed, note))
            case Paused(paused):
                return replace(self, paused=paused)
            case Absent():
                return replace(self, absent=note)


class SavedTable(Struct, frozen=True):
    """The whole journal, folded."""

    terms: Terms
    roll: Roll = Roll()
    began: Began | None = None  # None in the lobby
    game: SavedGame = SavedGame()

    @classmethod
    def read(cls, notes: Iterable[bytes], terms: Terms) -> "SavedTable":
        """Fold the notes. `terms` serve until a note gives others. Raises DecodeError."""
        saved = cls(terms)
        for note in map(_read, notes):
            saved = saved.after(note)
        return saved

    def after(self, note: Agreed | Roll | GameNote) -> "SavedTable":
        match note:
            case Agreed(terms, wins):
                return SavedTable(terms, replace(self.roll, wins=tuple(wins.items())))
            case Roll():
                return replace(self, roll=note)
            case Began():
                return replace(self, began=note, game=SavedGame())
            case _:
                return replace(self, game=self.game.after(note))

    def notes(self) -> list[Agreed | Roll | GameNote]:
        """The fewest notes that fold to this."""
        evening: list[Agreed | Roll | GameNote] = [Agreed(self.terms, {}), self.roll]
        if self.began is None:
            return evening
        game = self.game
        return [*evening, self.began, *game.shown, *game.revealed, Paused(game.paused), game.absent]


class TableJournal:
    """Writes the journal. Each note is synced before anything that follows it is sent."""

    def __init__(self, out: Outbox, saved: SavedTable) -> None:
        self._out = out
        self._saved = saved
        self._stale = 0

    def write(self, note: Roll | GameNote) -> None:
        self._saved = self._saved.after(note)
        if isinstance(note, Roll | Absent):
            self._stale += 1
        if self._stale > MOST_STALE_NOTES:
            self._rewrite()
        else:
            self._out.add(WriteJournal(encode(note)))

    def keep(self, roll: Roll) -> None:
        if roll != self._saved.roll:
            self.write(roll)

    def back_to_lobby(self, terms: Terms, roll: Roll) -> None:
        self._saved = SavedTable(terms, roll)
        self._rewrite()

    def delete(self) -> None:
        self._out.add(DeleteJournal())

    def _rewrite(self) -> None:
        self._stale = 0
        self._out.add(ReplaceJournal(tuple(encode(note) for note in self._saved.notes())))
