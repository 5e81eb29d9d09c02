"""Requests for a guest's seat from someone without its code, which only the host can grant."""

import asyncio
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec import Struct

from fichead_net.hosting.guest_seat import GuestTable
from fichead_net.orders import GiveSeatBack, Refuse, SeatClaim
from fichead_net.store.guests import SavedGuest
from fichead_net.text import listing, name_key

NO_ONE_ASKING = "No one is asking to be let back in."
REFUSED = "The host has said no."
REPLACED = "Someone else has asked for that seat since. If it is yours, ask again."


class OpenClaim(Struct):
    """One claim, until it is answered."""

    claim: SeatClaim
    refusal: asyncio.Future[str]  # why not; empty if it is granted
    has_consent: bool = False  # the host has said yes; it is granted once the seat is free

    def answer(self, refusal: str) -> None:
        if not self.refusal.done():
            self.refusal.set_result(refusal)


class Claims:
    """The latest request for each seat. A later one replaces it, so none can block the owner."""

    def __init__(self, table: GuestTable, is_in_use: Callable[[int], bool]) -> None:
        self._table = table
        self._is_in_use = is_in_use
        self._requests: dict[int, OpenClaim] = {}  # by the guest's number

    @contextmanager
    def asking(self, guest: SavedGuest, address: str) -> Iterator[OpenClaim]:
        earlier = self._requests.get(guest.number)
        numbers = [n for n in range(10, 100) if not (earlier and n == earlier.claim.number)]
        claim = SeatClaim(guest.name, address, secrets.choice(numbers))
        request = OpenClaim(claim, asyncio.get_running_loop().create_future())
        if earlier:
            earlier.answer(REPLACED)
        self._requests[guest.number] = request
        self._show()
        try:
            yield request
        finally:
            if self._requests.get(guest.number) is request:
                del self._requests[guest.number]
                self._show()

    def decide(self, order: GiveSeatBack | Refuse) -> None:
        """Take the host's word. A yes that comes too soon is kept until the seat is free."""
        meant = [
            (number, request)
            for number, request in self._requests.items()
            if name_key(order.name) in ("", name_key(request.claim.name))
            if order.number in (None, request.claim.number)
        ]
        if len(meant) != 1:
            names = [request.claim.name for request in self._requests.values()]
            again = f"Name one of those who are asking: {listing(names)}." if names else ""
            self._table.tell_host(again or NO_ONE_ASKING)
            return
        ((number, request),) = meant
        if isinstance(order, Refuse):
            request.answer(REFUSED)
            return
        request.has_consent = True
        if self._is_in_use(number):
            self._table.tell_host(
                f"{request.claim.name} is still connected, so that may be someone else. The seat "
                "moves once that connection falls silent, unless you refuse first."
            )
        self.grant_what_can_be()

    def grant_what_can_be(self) -> None:
        for number, request in self._requests.items():
            if request.has_consent and not self._is_in_use(number):
                request.answer("")

    def _show(self) -> None:
        self._table.show_claims(tuple(request.claim for request in self._requests.values()))
