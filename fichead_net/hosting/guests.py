"""The guests whose seats the host's computer runs, and how one takes a seat back."""

import asyncio
import secrets
import unicodedata
from contextlib import AbstractContextManager, suppress
from hmac import compare_digest
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from fichead_net.hosting.claims import Claims, OpenClaim
from fichead_net.hosting.guest_seat import GuestSeat, GuestTable
from fichead_net.options import Route
from fichead_net.orders import Announce
from fichead_net.rules.game import MAX_PLAYERS
from fichead_net.seat.view import Exit, Show, Stopped
from fichead_net.store.disk import StoreError
from fichead_net.store.guests import GuestFiles, SavedGuest
from fichead_net.table.admission import REPLACED
from fichead_net.table.guesses import Guesses
from fichead_net.text import name_key
from fichead_net.wire.messages import Namesake

MAX_SEATED = 12  # players, and those who are watching until there is a seat
MAX_REMEMBERED = 64  # guests whose codes are kept


class GuestRefused(Exception):
    """A guest cannot have what they asked for. The message is for them."""


class Occupant(Protocol):
    """The visit that has a guest's seat just now."""

    @property
    def is_asleep(self) -> bool: ...

    def end(self, stopped: Stopped) -> None: ...


class _Seated(NamedTuple):
    holder: Occupant
    seat: GuestSeat
    freed: asyncio.Event


def _new_code() -> str:
    digits = f"{secrets.randbelow(1_000_000):06}"
    return f"{digits[:3]} {digits[3:]}"


class Guests:
    """The host's guests, with their codes and seats. The methods that save raise StoreError."""

    def __init__(self, table: GuestTable) -> None:
        self._loop = asyncio.get_running_loop()
        self._table = table
        self._files = GuestFiles(table.folder)
        self._guesses = Guesses()
        self.tell_host = table.tell_host
        self.obey = table.obey
        self.claims = Claims(table, is_in_use=self._is_attended)
        # Each by the guest's number.
        self._known = {guest.number: guest for guest in self._files.read()}
        self._seated: dict[int, _Seated] = {}
        self._unattended: dict[int, GuestSeat] = {}
        self._last_number = max(self._known, default=0)
        self._closing = False
        for guest in self._known.values():
            self._keep_running(guest)

    def called(self, name: str) -> list[SavedGuest]:
        """The guests with a running or saved seat who have this name, or first gave it."""
        key = name_key(name)
        alike = [
            guest
            for guest in reversed(self._known.values())
            if key in (name_key(guest.login), name_key(guest.name)) and self.has_seat(guest)
        ]
        return sorted(alike, key=lambda guest: name_key(guest.name) != key)

    def is_away(self, guest: SavedGuest) -> bool:
        """Whether a seat in a game is being kept for them."""
        return not self._is_attended(guest.number) and self.has_seat(guest)

    def away(self) -> list[SavedGuest]:
        """The latest of those whose seats are being kept."""
        return [guest for guest in self._known.values() if self.is_away(guest)][-MAX_PLAYERS:]

    def waiting_by_phone(self) -> list[SavedGuest]:
        """Phone guests who were here without a saved seat when the table stopped, for a resume."""
        phones = (one for one in self._known.values() if one.token and one.is_here)
        return [guest for guest in phones if not (guest.has_left or self.has_seat(guest))]

    def has_seat(self, guest: SavedGuest) -> bool:
        return guest.number in self._seated or self._files.seat(guest).path.exists()

    def with_code(self, known: list[SavedGuest], typed: str, address: str) -> SavedGuest | None:
        """Which of these has this code. None if it is wrong. Raises GuestRefused."""
        now = self._loop.time()
        if not self._guesses.allow(address, now):
            raise GuestRefused(
                "There have been too many wrong codes. Wait a minute, or ask the host."
            )
        guest = next((one for one in known if is_same_secret(typed, one.code)), None)
        if guest:
            self._guesses.was_right(address, now)
        return guest

    def with_token(self, token: str) -> SavedGuest | None:
        """The guest whose browser this is."""
        known = (one for one in self._known.values() if one.token)
        return next((one for one in known if compare_digest(one.token, token)), None)

    def asking_host(self, guest: SavedGuest, address: str) -> AbstractContextManager[OpenClaim]:
        """Ask the host for a seat. Raises GuestRefused."""
        if not self._guesses.allow(address, self._loop.time()):  # each one interrupts the host
            raise GuestRefused("There have been too many tries. Wait a minute, then ask again.")
        return self.claims.asking(guest, address)

    def announce_move(self, guest: SavedGuest, how: str) -> None:
        self.obey(Announce(f"{guest.name}'s seat has moved to another device or window, {how}."))

    def with_new_code(self, guest: SavedGuest) -> SavedGuest:
        """Give a guest a new code, so that whoever finds the lost one cannot get in."""
        self._keep(replace(self._known.get(guest.number, guest), code=_new_code()))
        return self._known[guest.number]

    def newcomer(self, name: str) -> SavedGuest:
        """A new guest, who is not saved until they sit down."""
        self._last_number += 1
        return SavedGuest(self._last_number, login=name, name=name, code=_new_code())

    async def sit(
        self,
        guest: SavedGuest,
        route: Route,
        token: str,
        holder: Occupant,
        show: Show,
        namesake: Namesake,
    ) -> GuestSeat:
        """Start a guest's seat, first closing any earlier window on it. Raises GuestRefused."""
        while True:
            if earlier := self._seated.get(guest.number):
                earlier.holder.end(Stopped(Exit.LOST, REPLACED.reason))
                await earlier.freed.wait()
            elif len(self._seated) >= MAX_SEATED and not self.has_seat(guest):
                raise GuestRefused(f"The table has all the {MAX_SEATED} guests it can run.")
            elif guest.number in self._unattended:
                await self._stop_running(guest.number)
            else:
                break
        guest = self._known.get(guest.number, guest)  # which may have been renamed
        guest = replace(
            guest, route=route, token=token, is_here=True, has_left=False, has_gone_home=False
        )
        self._keep(guest)
        seat = GuestSeat(self._table, guest, self._files.seat(guest), show, namesake)
        self._seated[guest.number] = _Seated(holder, seat, asyncio.Event())
        return seat

    def note(self, guest: SavedGuest, **changes: object) -> None:
        """Save a change in what is known of a guest, who may since have been forgotten."""
        known = self._known.get(guest.number)
        if known and (changed := replace(known, **changes)) != known:
            self._keep(changed)

    def rise(self, guest: SavedGuest, *, chose_to_go: bool) -> None:
        """Note that a guest's seat has stopped, and run it unattended if a game needs it."""
        with suppress(StoreError):  # the table's own files will say so
            if not self._closing:
                self.note(guest, is_here=False, **({"has_left": True} if chose_to_go else {}))
        self._seated.pop(guest.number).freed.set()
        self._keep_running(self._known[guest.number])
        self.claims.grant_what_can_be()

    def restore(self) -> None:
        """Write the codes again, if someone has deleted their file."""
        with suppress(StoreError):  # the table's own files will say so
            self._files.restore()

    async def close(self) -> None:
        """Stop the unattended seats, and let the others deal with all that they have been sent."""
        self._closing = True
        for number in list(self._unattended):
            await self._stop_running(number)
        for seated in list(self._seated.values()):
            await seated.seat.idle()

    def _is_attended(self, number: int) -> bool:
        return number in self._seated and not self._seated[number].holder.is_asleep

    def _keep_running(self, guest: SavedGuest) -> None:
        """Run a seat without its guest, so that it never has to be folded."""
        if self._closing or not self.has_seat(guest):
            return
        try:
            seat = GuestSeat(self._table, guest, self._files.seat(guest), None)
        except StoreError as error:
            self.tell_host(str(error))
            return
        self._unattended[guest.number] = seat
        seat.connect(address="")

    async def _stop_running(self, number: int) -> None:
        if seat := self._unattended.get(number):
            await seat.drop()
            if self._unattended.get(number) is seat:
                del self._unattended[number]

    def _keep(self, guest: SavedGuest) -> None:
        """Save a guest as the latest. Past the limit, the oldest who is away is forgotten."""
        others = [one for one in self._known.values() if one.number != guest.number]
        kept = [one for one in others if self.has_seat(one) or one.token]
        if len(kept) >= MAX_REMEMBERED:
            oldest = min((one for one in kept if one.number not in self._seated), key=self.has_seat)
            self._files.seat(oldest).delete()
            kept.remove(oldest)
        self._files.save([*kept, guest])
        self._known = {one.number: one for one in [*kept, guest]}
        running = self._unattended.items()
        self._unattended = {number: seat for number, seat in running if not seat.stopped}


def is_same_secret(typed: str, secret: str) -> bool:
    """Whether a password or code was typed right. Only its letters and digits count.

    >>> is_same_secret(" K7MQ 2XRD", "k7mq-2xrd"), is_same_secret("k7mq", "k7mq-2xrd")
    (True, False)
    """

    def bare(text: str) -> bytes:
        folded = unicodedata.normalize("NFKC", text).casefold()
        return "".join(filter(str.isalnum, folded)).encode()

    return compare_digest(bare(typed), bare(secret))
