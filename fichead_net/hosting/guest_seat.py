"""The client that the host's computer runs for a guest who has no program of their own."""

import secrets
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from fichead_net.audit.result import GameResult
from fichead_net.hosting.server import Server
from fichead_net.net.client import Client, explain
from fichead_net.orders import Order, SeatClaim
from fichead_net.seat.handshake import Guest
from fichead_net.seat.saved import SavedSeat
from fichead_net.seat.seat import Seat
from fichead_net.seat.view import Exit, SeatAction, SeatRequest, Show, Stopped, Update
from fichead_net.store.badge import badge_for
from fichead_net.store.disk import DamagedError, StoreError
from fichead_net.store.effect_store import EffectStore
from fichead_net.store.guests import SavedGuest
from fichead_net.store.journal import Journal
from fichead_net.store.transcripts import Transcript
from fichead_net.table.connection import Origin
from fichead_net.transcript.codec import DecodeError
from fichead_net.wire.messages import Namesake

CANNOT_SAVE = "The host's computer cannot keep your seat's file. The host has been told why."
FAULT = "Fichead met a fault of its own, on the host's computer."


class GuestTable(NamedTuple):
    """All that the guests' thread is given of the table. The calls may be made from any thread."""

    home: Path
    folder: Path
    certificate: bytes
    server: Server
    tell_host: Callable[[str], None]
    show_claims: Callable[[tuple[SeatClaim, ...]], None]
    obey: Callable[[SeatAction | Order], None]  # as if the host had done it
    games_so_far: Callable[
        [], Sequence[GameResult]
    ]  # of the evening, as the host's seat checked them


def explain_to_guest(error: Exception) -> Stopped:
    """Log a fault for the host, and give the little that the guest is told of it."""
    explain(error)
    return Stopped(Exit.LOST, FAULT)


class GuestSeat(Client):
    """A guest's seat. It keeps a journal but no transcript, and so fetches the game on return."""

    def __init__(
        self,
        table: GuestTable,
        guest: SavedGuest,
        journal: Journal,
        show: Show | None,
        namesake: Namesake = Namesake.NEW,
    ) -> None:
        """With nothing to `show` to, it is unattended. Raises StoreError."""
        try:
            saved = SavedSeat.read(journal.read())
        except DecodeError:
            raise DamagedError(journal.path) from None
        coming = Guest(
            guest.name,
            table.certificate,
            watch=guest.watches,
            queue=True,
            route=guest.route,
            unattended=show is None,
            badge=badge_for(table.home, table.certificate + guest.number.to_bytes(4)),
            namesake=namesake,
        )
        seat = Seat(coming, saved, None, secrets.token_bytes)
        seat.recall(table.games_so_far())
        store = EffectStore(journal, None)
        super().__init__(seat, store, Transcript(table.home), show or self._see_unattended)
        self._table = table
        self._route = guest.route
        self._has_gone_home = guest.has_gone_home

    @property
    def transcript(self) -> str:
        """Empty, since nothing is saved where the guest could find it."""
        return ""

    def connect(self, address: str) -> None:
        self._table.server.connect_by_pipe(self, Origin(address, self._route))

    async def drop(self) -> None:
        """Go without a word, as a laptop does whose wifi fails: its place and its key are kept."""
        self._hang_up()
        self.closed()
        await self.leave()

    def _see_unattended(self, update: Update) -> None:
        """Finish going home, if the guest's window closed or the table stopped before that."""
        if self._has_gone_home and update.view.board:
            self._has_gone_home = False
            self.send(SeatRequest.GO_HOME)

    def _fail(self, error: Exception) -> None:
        if isinstance(error, StoreError):  # it names a path, which is for the host alone
            self._table.tell_host(str(error))
            reason = CANNOT_SAVE
        else:
            reason = explain_to_guest(error).reason
        super()._fail(StoreError(reason))  # a StoreError's text is shown unchanged
