"""The client that the host's computer runs for an SSH guest."""

import secrets

from fichead_net.hosting.doors import SshTable
from fichead_net.net.client import Client, Show, explain
from fichead_net.seat.handshake import Guest
from fichead_net.seat.saved import SavedSeat
from fichead_net.seat.seat import Seat
from fichead_net.seat.view import Exit, Stopped
from fichead_net.store.disk import DamagedError, StoreError
from fichead_net.store.effect_store import EffectStore
from fichead_net.store.journal import Journal
from fichead_net.store.transcripts import Transcript
from fichead_net.table.connection import Origin, Route
from fichead_net.transcript.codec import DecodeError

CANNOT_SAVE = "The host's computer cannot keep your seat's file. The host has been told why."
FAULT = "Fichead met a fault of its own, on the host's computer."


def explain_to_guest(error: Exception) -> Stopped:
    """It is logged for the host. The guest has no log to be sent to."""
    explain(error)
    return Stopped(Exit.LOST, FAULT)


class GuestSeat(Client):
    """It keeps a journal but no transcript, so one who returns fetches the game from the table."""

    def __init__(self, table: SshTable, name: str, journal: Journal, show: Show | None) -> None:
        """With nothing to `show` to, it is unattended. Raises StoreError."""
        try:
            saved = SavedSeat.read(journal.read())
        except DecodeError:
            raise DamagedError(journal.path) from None
        guest = Guest(name, table.certificate, queue=True, by_ssh=True, unattended=show is None)
        seat = Seat(guest, saved, None, secrets.token_bytes)
        store = EffectStore(journal, None)
        super().__init__(seat, store, Transcript(table.home), show or (lambda update: None))
        self._table = table

    @property
    def transcript(self) -> str:
        """Nothing is saved where the guest could find it."""
        return ""

    def connect(self, address: str) -> None:
        self._table.server.connect_by_pipe(self, Origin(address, Route.SSH))

    async def drop(self) -> None:
        """Go without a word, as a laptop does whose wifi fails: its place and its key are kept."""
        self._hang_up()
        self.closed()
        await self.leave()

    def _fail(self, error: Exception) -> None:
        if isinstance(error, StoreError):  # it names a path, which is for the host alone
            self._table.tell_host(str(error))
            reason = CANNOT_SAVE
        else:
            reason = explain_to_guest(error).reason
        super()._fail(StoreError(reason))  # which is shown as it stands
