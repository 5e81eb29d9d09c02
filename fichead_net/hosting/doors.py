"""Opening and closing the ways in for guests who have no program of their own.

The SSH and web servers draw screens, so they lie above this package. Each is handed in as a Door.
The guests have one thread to themselves: neither the table nor the host's screen waits for them.
"""

import secrets
import socket
from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol, cast

from msgspec.structs import replace

from fichead_net.audit.result import GameResult
from fichead_net.board.news import News
from fichead_net.hosting.claims import NO_ONE_ASKING
from fichead_net.hosting.guest_seat import GuestTable
from fichead_net.hosting.guests import Guests
from fichead_net.hosting.server import Server
from fichead_net.net import sockets
from fichead_net.net.addresses import own_hosts
from fichead_net.net.event_loop import LoopThread
from fichead_net.net.sockets import NetworkError, PortError
from fichead_net.options import Hosting, Route
from fichead_net.orders import GiveSeatBack, Invitation, Order, Refuse, SeatClaim
from fichead_net.seat.view import (
    CalledOff,
    Connecting,
    InGame,
    InLobby,
    Plan,
    SeatAction,
    Started,
    Update,
    View,
)
from fichead_net.store.tables import TableFiles
from fichead_net.text import capitalised
from fichead_net.threads import post
from fichead_net.wire.messages import Chat, Notice

PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that could be read as another
PASSWORD_GROUP = 4
TABLE_CLOSED = "The host has closed the table."


class Entrance(NamedTuple):
    """All that a door's server is given of the table."""

    home: Path
    evening: bytes  # its id
    invitation: Invitation
    view_secret: str
    guests: Guests


class DoorServer(Protocol):
    """What listens at a door. It is used only on the guests' thread."""

    @property
    def fingerprint(self) -> str: ...

    def show_table(self, update: Update) -> None:
        """Take note of what the host is shown, less their own cards."""

    async def listen(self, sock: socket.socket) -> None:
        """Take connections on this socket, in place of any earlier one."""

    async def close(self, reason: str) -> None: ...


class Door(NamedTuple):
    """One way in. Hosting has three fields for it, such as `ssh`, `ssh_port` and `ssh_password`."""

    route: Route
    guests: str  # what they are called, as in "SSH guests"
    usual_port: int
    serve: Callable[[Entrance], Coroutine[None, None, DoorServer]]  # raises StoreError

    def port(self, hosting: Hosting) -> int | None:
        return cast(int | None, hosting.get(f"{self.route}_port"))

    def password(self, hosting: Hosting) -> str:
        return cast(str, hosting.get(f"{self.route}_password"))

    def invitation(self, hosting: Hosting) -> Invitation:
        """What guests need, once it is listening."""
        hosts = tuple(host for host, _ in own_hosts(hosting.bind))
        return Invitation(hosts, self.port(hosting) or 0, self.password(hosting))

    def listen(self, hosting: Hosting, port: int | None) -> tuple[socket.socket, Hosting]:
        """Listen on the table's own addresses, and fill in the fields. Raises NetworkError."""
        try:
            sock = sockets.listen(hosting.bind, port, self.usual_port)
        except PortError:
            raise DoorPortError(self, port) from None
        # Guests send this password to an unverified server, so it must differ from the table's.
        password = self.password(hosting) or _new_password() if hosting.password else ""
        hosting = replace(hosting, view_secret=hosting.view_secret or secrets.token_hex(16))
        hosting = hosting.changed(self.route, True).changed(f"{self.route}_password", password)
        return sock, hosting.changed(f"{self.route}_port", sock.getsockname()[1])


class DoorPortError(PortError):
    """A door's port cannot be listened on."""

    def __init__(self, door: Door, port: int | None) -> None:
        super().__init__(
            f"Port {port} cannot be used for {door.guests}: it is in use, or not allowed. "
            "Close whatever has it, and try again."
        )
        self.route = door.route


def _new_password() -> str:
    letters = "".join(secrets.choice(PASSWORD_LETTERS) for _ in range(2 * PASSWORD_GROUP))
    return f"{letters[:PASSWORD_GROUP]}-{letters[PASSWORD_GROUP:]}"


class Doors:
    """The doors that are open. It lives on the table's thread, and runs one coroutine at a time."""

    def __init__(
        self,
        files: TableFiles,
        server: Server,
        tell_host: Callable[..., None],
        obey: Callable[[SeatAction | Order], None],
        games_so_far: Callable[[], Sequence[GameResult]],
    ) -> None:
        """`tell_host` takes any number of sentences, and also shows the invitations afresh."""
        self._files = files
        self._server = server
        self._tell_host = tell_host
        self._obey = obey
        self._games_so_far = games_so_far
        self._running: tuple[LoopThread, Guests] | None = None  # while any door is open
        self._servers: dict[Route, DoorServer] = {}
        self.invitations: dict[Route, Invitation] = {}
        self.claims: tuple[SeatClaim, ...] = ()

    async def switch(self, door: Door) -> None:
        """Open a door, or close it. Raises NetworkError or StoreError."""
        if door.route in self._servers:
            await self._close([door.route], f"The host has stopped taking {door.guests}.")
            self._files.update(self._files.hosting.changed(door.route, False))
            self._tell_host(f"{capitalised(door.guests)} are off.")
            return
        hosting = self._files.hosting
        try:
            sock, hosting = door.listen(hosting, door.port(hosting))
        except NetworkError:  # the port that it had before is taken
            sock, hosting = door.listen(hosting, None)
        await self.serve(door, sock, hosting)
        self._files.update(hosting)
        self._tell_host()

    async def serve(self, door: Door, sock: socket.socket, hosting: Hosting) -> None:
        """Start a door's server on a socket that is listening. Raises StoreError."""
        invitation = door.invitation(hosting)
        try:
            thread, guests = self._running = self._running or await self._start_guests()
            entrance = Entrance(
                self._files.home, hosting.certificate, invitation, hosting.view_secret, guests
            )
            server = await thread.run(door.serve(entrance))
            await thread.run(server.listen(sock))
            self._servers[door.route] = server
        except BaseException:
            sock.close()
            await self._close([], "")
            raise
        self.invitations[door.route] = replace(invitation, fingerprint=server.fingerprint)

    async def move(self, route: Route, sock: socket.socket) -> None:
        """Have an open door listen at a new address."""
        assert self._running
        await self._running[0].run(self._servers[route].listen(sock))

    def invite_to(self, hosts: tuple[str, ...]) -> None:
        self.invitations = {
            route: replace(one, hosts=hosts) for route, one in self.invitations.items()
        }

    def show_table(self, update: Update) -> None:
        """Pass on an update of the host's own seat, without that seat's cards."""
        if self._running:
            thread, _ = self._running
            public = _without_a_seat(update)
            for server in self._servers.values():
                thread.call(partial(server.show_table, public))

    def restore(self) -> None:
        if self._running:
            thread, guests = self._running
            thread.call(guests.restore)

    def decide(self, order: GiveSeatBack | Refuse) -> None:
        if self._running:
            thread, guests = self._running
            thread.call(partial(guests.claims.decide, order))
        else:
            self._tell_host(NO_ONE_ASKING)

    async def close(self) -> None:
        await self._close(list(self._servers), TABLE_CLOSED)

    async def _start_guests(self) -> tuple[LoopThread, Guests]:
        table = GuestTable(
            home=self._files.home,
            folder=self._files.folder,
            certificate=self._files.hosting.certificate,
            server=self._server,
            tell_host=lambda text: self._post(partial(self._tell_host, text)),
            show_claims=lambda claims: self._post(partial(self._show_claims, claims)),
            obey=lambda action: self._post(partial(self._obey, action)),
            games_so_far=self._games_so_far,
        )

        async def start() -> Guests:
            return Guests(table)

        thread = LoopThread()
        try:
            return thread, await thread.run(start())
        except BaseException:
            thread.stop()
            raise

    async def _close(self, routes: list[Route], reason: str) -> None:
        if self._running is None:
            return
        thread, guests = self._running
        is_the_last = len(routes) == len(self._servers)
        if is_the_last:
            await thread.run(guests.close())  # first, so each guest gets the table's goodbye
        for route in routes:
            del self.invitations[route]
            await thread.run(self._servers.pop(route).close(reason))
        if is_the_last:
            self._running = None
            thread.stop()

    def _show_claims(self, claims: tuple[SeatClaim, ...]) -> None:
        new = [claim for claim in claims if claim not in self.claims]
        self.claims = claims
        self._tell_host(*map(_request, new))

    def _post(self, action: Callable[[], None]) -> None:
        post(self._server.loop, action)


def _without_a_seat(update: Update) -> Update:
    """The host's update less their own seat and cards. Only the fields listed here get through."""
    view = update.view
    public: View = InLobby(room=view.room) if view.room else Connecting()
    if view.history:
        public = InGame(
            room=view.room,
            board=view.board,
            history=view.history,
            seat=None,
            situation=None,
            my_turn=False,
            deadlines=view.deadlines,
            clocks_start=view.clocks_start,
            outcomes=view.outcomes,
            long_wait=view.long_wait,
        )
    public = replace(
        public,
        connected=view.connected,
        call_offs=view.call_offs,
        account=view.account.for_others(),
        starts_at=view.starts_at,
        plan=Plan.WATCH,
        host=view.host,
    )
    kept = News | Started | CalledOff | Chat | Notice
    return Update(public, tuple(one for one in update.events if isinstance(one, kept)))


def for_anyone(update: Update) -> Update:
    """A seatless update less the host's panel and private notices, fit for anyone to see."""
    events = (one for one in update.events if not isinstance(one, Notice) or one.to_all)
    return Update(replace(update.view, host=None), tuple(events))


def _request(claim: SeatClaim) -> str:
    return (
        f"Someone at {claim.address} asks for {claim.name}'s seat, without the code. They would "
        f"see the cards, so check that {claim.name}'s screen shows request {claim.number}. "
        "Then answer in the menu, or with /admit or /refuse."
    )
