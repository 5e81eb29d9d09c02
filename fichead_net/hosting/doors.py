"""Switching SSH guests on and off at a table.

What serves them (fichead_net/ssh) draws screens, so it lies above this package and is handed in.
It runs on a thread of its own: neither the table nor the host's screen ever waits for a guest's.
"""

import secrets
import socket
from collections.abc import Callable, Coroutine
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from fichead_net.hosting.server import Server
from fichead_net.net import sockets
from fichead_net.net.addresses import DEFAULT_SSH_PORT, ssh_invitations
from fichead_net.net.event_loop import LoopThread
from fichead_net.net.sockets import NetworkError, PortError, SshPortError
from fichead_net.orders import SshInvitation
from fichead_net.store.tables import Hosting, TableFiles

PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that could be read as another
PASSWORD_GROUP = 4


class Asking(NamedTuple):
    """Someone without the code, who wants the host to give them an SSH guest's seat."""

    name: str
    address: str


class SshTable(NamedTuple):
    """All that the SSH server is given of the table. The calls may be made from any thread."""

    sock: socket.socket
    home: Path
    folder: Path
    certificate: bytes
    password: str  # the one for SSH guests; empty if the table has none
    server: Server
    tell_host: Callable[[str], None]
    show_asking: Callable[[tuple[Asking, ...]], None]


class SshServer(Protocol):
    """Its methods must be called on its own thread."""

    @property
    def fingerprint(self) -> str: ...

    def admit(self, name: str) -> None: ...

    async def close(self, reason: str) -> None: ...


ServeSsh = Callable[[SshTable], Coroutine[None, None, SshServer]]
"""Starts one on the running loop. Raises StoreError."""


def listen_for_ssh(hosting: Hosting) -> tuple[socket.socket, Hosting]:
    """On the table's own addresses, with the port and password filled in. Raises NetworkError."""
    try:
        sock = sockets.listen(hosting.bind, hosting.ssh_port, DEFAULT_SSH_PORT)
    except PortError:
        raise SshPortError(
            f"Port {hosting.ssh_port} cannot be used for SSH guests: it is in use, or not "
            "allowed. Close whatever has it, and try again."
        ) from None
    # SSH hands a password to whoever answers, so it must not be the table's own.
    password = hosting.ssh_password or _new_password() if hosting.password else ""
    port = sock.getsockname()[1]
    return sock, replace(hosting, ssh=True, ssh_port=port, ssh_password=password)


def _new_password() -> str:
    letters = "".join(secrets.choice(PASSWORD_LETTERS) for _ in range(2 * PASSWORD_GROUP))
    return f"{letters[:PASSWORD_GROUP]}-{letters[PASSWORD_GROUP:]}"


class _Running(NamedTuple):
    thread: LoopThread
    server: SshServer


class SshSwitch:
    """It lives on the table's thread. Only one of its coroutines may run at a time."""

    def __init__(
        self,
        files: TableFiles,
        server: Server,
        serve: ServeSsh,
        tell_host: Callable[..., None],
    ) -> None:
        """`tell_host` takes any number of sentences, and also shows the invitation afresh."""
        self._files = files
        self._server = server
        self._serve = serve
        self._tell_host = tell_host
        self._running: _Running | None = None
        self.invitation: SshInvitation | None = None

    async def switch_on(self) -> None:
        """At the port that it had before, if that is free. Raises NetworkError or StoreError."""
        try:
            sock, hosting = listen_for_ssh(self._files.hosting)
        except NetworkError:
            sock, hosting = listen_for_ssh(replace(self._files.hosting, ssh_port=None))
        await self.serve(sock, hosting)
        self._files.update(hosting)

    async def switch_off(self) -> None:
        """Raises StoreError."""
        await self.close("The host has stopped taking guests by SSH.")
        self._tell_host("SSH guests are off.")
        self._files.update(replace(self._files.hosting, ssh=False))

    async def serve(self, sock: socket.socket, hosting: Hosting) -> None:
        """Raises StoreError."""
        table = SshTable(
            sock=sock,
            home=self._files.home,
            folder=self._files.folder,
            certificate=hosting.certificate,
            password=hosting.ssh_password,
            server=self._server,
            tell_host=lambda text: self._post(lambda: self._tell_host(text)),
            show_asking=lambda asking: self._post(lambda: self._show_asking(asking)),
        )
        thread = LoopThread()
        try:
            server = await thread.run(self._serve(table))
        except BaseException:
            thread.stop()
            sock.close()
            raise
        self._running = _Running(thread, server)
        commands = ssh_invitations(hosting.bind, sock.getsockname()[1])
        self.invitation = SshInvitation(commands, hosting.ssh_password, server.fingerprint)
        self._tell_host()

    def admit(self, name: str) -> None:
        if running := self._running:
            running.thread.call(lambda: running.server.admit(name))
        else:
            self._tell_host("No one is asking to be let back in.")

    async def close(self, reason: str) -> None:
        if running := self._running:
            self._running = None
            self.invitation = None
            await running.thread.run(running.server.close(reason))
            running.thread.stop()

    def _show_asking(self, asking: tuple[Asking, ...]) -> None:
        if self.invitation is None:
            return
        newcomers = [one for one in asking if one.name not in self.invitation.asking]
        self.invitation = replace(self.invitation, asking=tuple(one.name for one in asking))
        self._tell_host(*map(_request, newcomers))

    def _post(self, action: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # the table's loop has closed
            self._server.loop.call_soon_threadsafe(action)


def _request(asking: Asking) -> str:
    return (
        f"Someone at {asking.address} asks for {asking.name}'s seat, without the code. They would "
        f"see the cards, so ask {asking.name} aloud. To let them in: /admit {asking.name}"
    )
