"""Saved tables. Each is a folder of private state: the host's choices, and its machines' notes."""

import shutil
from pathlib import Path

from msgspec import Struct

from fichead_net.effects import DeleteJournal, Storing, WriteJournal
from fichead_net.seat.saved import SavedSeat
from fichead_net.store.disk import StoreError, shown
from fichead_net.store.effect_store import EffectStore, StateLock
from fichead_net.store.home import SUFFIX, newest_first
from fichead_net.store.journal import Journal
from fichead_net.store.seats import SEAT
from fichead_net.store.transcripts import Transcript
from fichead_net.table.saved import SavedTable
from fichead_net.transcript.codec import DecodeError, Decoder, Hash, encode
from fichead_net.wire.messages import Terms


class Bot(Struct, frozen=True):
    name: str
    level: str


class Hosting(Struct, frozen=True):
    """All that the host chose, and all that lets a client know the table again."""

    name: str
    seated: bool
    bots: tuple[Bot, ...]
    terms: Terms
    pace: float
    think_ms: int
    certificate: Hash
    online: bool = False
    pem: bytes = b""  # the certificate and its key
    bind: str = ""
    port: int = 0
    password: str = ""

    def __repr__(self) -> str:
        return "Hosting(<private>)"


_read_hosting = Decoder(Hosting)


def _host_journal(folder: Path) -> Journal:
    return Journal(folder / "host.state", "host")


class TableFiles:
    def __init__(self, folder: Path, claim: StateLock, hosting: Hosting) -> None:
        self.folder, self._claim, self.hosting = folder, claim, hosting
        self.transcript = Transcript(folder.parent.parent)
        self._effect_store = EffectStore(Journal(folder / "table.state", "table"), self.transcript)
        self._forgotten = False

    @classmethod
    def new(cls, home: Path, hosting: Hosting) -> "TableFiles":
        folder = home / "tables" / hosting.certificate[:8].hex()
        claim = StateLock(folder.with_suffix(".lock"))
        claim.take()
        files = cls(folder, claim, hosting)
        files.update(hosting)
        return files

    @classmethod
    def open(cls, folder: Path) -> "TableFiles | None":
        """None if a running host has it."""
        claim, journal = StateLock(folder.with_suffix(".lock")), _host_journal(folder)
        if not claim.take():
            return None
        try:
            return cls(folder, claim, _read_hosting(b"".join(journal.read())))
        except (DecodeError, StoreError) as error:
            claim.release()
            raise (error if isinstance(error, StoreError) else journal.damaged()) from None

    def update(self, hosting: Hosting) -> None:
        self.hosting = hosting
        if not self._forgotten:
            _host_journal(self.folder).replace(encode(hosting))

    def saved(self) -> tuple[SavedTable, list[bytes]]:
        """The table's notes, and the records of the game that they belong to."""
        try:
            saved = SavedTable.read(self._effect_store.journal.read(), self.hosting.terms)
        except DecodeError:
            raise self._effect_store.journal.damaged() from None
        records = self.transcript.reopen(saved.began.transcript) if saved.began else []
        if saved.began and len(records) < 2:
            raise StoreError(
                f"The game cannot go on without its file, whose name ends {saved.began.transcript}"
                f"{SUFFIX}. Put it back in {shown(self.folder.parent.parent / 'games')}."
            )
        return saved, records

    def seat(self, name: str) -> tuple[EffectStore, SavedSeat]:
        """The files of one of the host's own seats."""
        journal = Journal(self.folder / f"seat-{name}.state", SEAT)
        try:
            return EffectStore(journal, None), SavedSeat.read(journal.read())
        except DecodeError:
            raise journal.damaged() from None

    def store(self, effect: Storing) -> None:
        if isinstance(effect, DeleteJournal):
            self._forgotten = True
            # First the file that marks it as unfinished, in case this is cut short.
            _host_journal(self.folder).delete()
            shutil.rmtree(self.folder, ignore_errors=True)
            return
        if self._forgotten and isinstance(effect, WriteJournal):  # a rematch
            self._forgotten = False
            self.update(self.hosting)
        self._effect_store.store(effect)

    def close(self) -> None:
        self.transcript.close()
        self._claim.release(for_good=self._forgotten)


def saved_tables(home: Path) -> list[Path]:
    """The folders of unfinished tables, the latest first."""
    notes = [path.parent for path in newest_first(home / "tables", "*/*.state")]
    return [folder for folder in dict.fromkeys(notes) if _host_journal(folder).path.exists()]
