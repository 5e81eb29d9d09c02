"""Opening and closing the ways in for guests who have no program of their own.

What serves such guests draws screens, so it lies above this package, and is handed in as a Door.
The guests have one thread to themselves: neither the table nor the host's screen waits for them.
"""

import secrets
import socket
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol, cast

from msgspec.structs import replace

from fichead_net.board.news import News
from fichead_net.hosting.guest_seat import Asking, GuestTable
from fichead_net.hosting.guests import NO_ONE_ASKING, Guests
from fichead_net.hosting.server import Server
from fichead_net.net import sockets
from fichead_net.net.addresses import own_hosts
from fichead_net.net.event_loop import LoopThread
from fichead_net.net.sockets import NetworkError, PortError
from fichead_net.options import Hosting, Route
from fichead_net.orders import Invitation
from fichead_net.seat.view import Plan, Started, Update, View
from fichead_net.store.tables import TableFiles
from fichead_net.text import capitalised
from fichead_net.wire.messages import Chat

PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that could be read as another
PASSWORD_GROUP = 4


class Entrance(NamedTuple):
    """All that a door's server is given of the table."""

    sock: socket.socket
    home: Path
    evening: bytes  # its id
    invitation: Invitation
    guests: Guests


class DoorServer(Protocol):
    """What listens at a door. It is used only on the guests' thread."""

    @property
    def fingerprint(self) -> str: ...

    def show_table(self, update: Update) -> None:
        """Take note of what anyone at the table may see."""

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
        # A door hands its password to whoever answers, so it must not be the table's own.
        password = self.password(hosting) or _new_password() if hosting.password else ""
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

    def __init__(self, files: TableFiles, server: Server, tell_host: Callable[..., None]) -> None:
        """`tell_host` takes any number of sentences, and also shows the invitations afresh."""
        self._files = files
        self._server = server
        self._tell_host = tell_host
        self._running: tuple[LoopThread, Guests] | None = None  # while any door is open
        self._servers: dict[Route, DoorServer] = {}
        self.invitations: dict[Route, Invitation] = {}
        self.asking: tuple[str, ...] = ()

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
            entrance = Entrance(sock, self._files.home, hosting.certificate, invitation, guests)
            server = self._servers[door.route] = await thread.run(door.serve(entrance))
        except BaseException:
            sock.close()
            await self._close([], "")
            raise
        self.invitations[door.route] = replace(invitation, fingerprint=server.fingerprint)

    def show_table(self, update: Update) -> None:
        """Pass on what is public in an update of the host's own seat."""
        if self._running:
            thread, _ = self._running
            public = for_anyone(update)
            for server in self._servers.values():
                thread.call(partial(server.show_table, public))

    def restore(self) -> None:
        if self._running:
            thread, guests = self._running
            thread.call(guests.restore)

    def admit(self, name: str) -> None:
        if self._running:
            thread, guests = self._running
            thread.call(partial(guests.admit, name))
        else:
            self._tell_host(NO_ONE_ASKING)

    async def close(self) -> None:
        await self._close(list(self._servers), "The host has closed the table.")

    async def _start_guests(self) -> tuple[LoopThread, Guests]:
        table = GuestTable(
            home=self._files.home,
            folder=self._files.folder,
            certificate=self._files.hosting.certificate,
            server=self._server,
            tell_host=lambda text: self._post(partial(self._tell_host, text)),
            show_asking=lambda asking: self._post(partial(self._show_asking, asking)),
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
            await thread.run(guests.close())  # first, so that each has the table's own last word
        for route in routes:
            del self.invitations[route]
            await thread.run(self._servers.pop(route).close(reason))
        if is_the_last:
            self._running = None
            thread.stop()

    def _show_asking(self, asking: tuple[Asking, ...]) -> None:
        newcomers = [one for one in asking if one.name not in self.asking]
        self.asking = tuple(one.name for one in asking)
        self._tell_host(*map(_request, newcomers))

    def _post(self, action: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # the table's loop has closed
            self._server.loop.call_soon_threadsafe(action)


def for_anyone(update: Update) -> Update:
    """A copy with only what every guest is sent. It names what is kept, not what is left out."""
    view = update.view
    public = View(
        connected=view.connected,
        room=view.room,
        board=view.board,
        history=view.history,
        deadlines=view.deadlines,
        outcomes=view.outcomes,
        call_offs=view.call_offs,
        account=view.account,
        plan=Plan.WATCH,
    )
    events = (one for one in update.events if isinstance(one, News | Started | Chat))
    return Update(public, tuple(events))


def _request(asking: Asking) -> str:
    return (
        f"Someone at {asking.address} asks for {asking.name}'s seat, without the code. They would "
        f"see the cards, so ask {asking.name} aloud. To let them in: /admit {asking.name}"
    )
