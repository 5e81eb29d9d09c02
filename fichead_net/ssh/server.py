"""Listening for SSH guests, and keeping count of their connections."""

import asyncio
import logging
import socket
from contextlib import suppress
from typing import cast

import asyncssh
import asyncssh.connection
from asyncssh.kex import get_default_kex_algs
from msgspec.structs import replace

from fichead_net.hosting.doors import Entrance
from fichead_net.hosting.guests import Guests
from fichead_net.net.adapters import is_near
from fichead_net.net.client import explain
from fichead_net.options import Route
from fichead_net.seat.view import LEFT, Exit, Stopped, Update
from fichead_net.ssh import limits
from fichead_net.ssh.lines import open_lines
from fichead_net.ssh.login import Login
from fichead_net.ssh.meter import TrafficMeter
from fichead_net.ssh.screen import open_screen
from fichead_net.ssh.session import SshSession
from fichead_net.store.guests import host_key
from fichead_net.table.connection import Origin
from fichead_net.table.guesses import Allowances, Guesses
from fichead_net.table.handshake import too_far
from fichead_net.ui.flows.guest_visit import GuestVisit
from fichead_net.ui.invitations import ANY_NAME
from fichead_net.wire.limits import JOIN_RATE, REPORT_RATE, Bucket, oldest_of_the_busiest

log = logging.getLogger(__name__)

# A user name here is a player's name, which tidy_name checks. SASLprep would change some of those,
# and refuse others, such as any with an emoji. asyncssh has no option to leave it out.
vars(asyncssh.connection)["saslprep"] = str

TOO_SLOW = Stopped(
    Exit.LOST, f"Sitting down may take only {limits.TIME_TO_SIT_DOWN:.0f} seconds. Try again."
)
WHO_HAS_THE_REPORT = "Anyone who played on their own computer has the report."
CROWDED = Stopped(Exit.LOST, "The table has too many connections. Try again.")


def _new_key() -> bytes:
    return asyncssh.generate_private_key("ssh-ed25519").export_private_key()


def _options(key: asyncssh.SSHKey, login: Login) -> asyncssh.SSHServerConnectionOptions:
    # Only the elliptic key exchanges: a stranger could keep us busy with the large modular ones.
    exchanges = [name.decode() for name in get_default_kex_algs()]
    return asyncssh.SSHServerConnectionOptions(
        server_factory=lambda: login,
        server_host_keys=[key],
        server_version="Fichead",
        kex_algs=[name for name in exchanges if "25519" in name or "nistp256" in name],
        compression_algs=["none"],  # so that the bytes counted are the bytes handled
        public_key_auth=False,
        kbdint_auth=False,
        host_based_auth=False,
        gss_host=None,
        x509_trusted_certs=None,
        agent_forwarding=False,
        x11_forwarding=False,
        line_editor=False,
        encoding=None,
        window=limits.CHANNEL_WINDOW,
        login_timeout=limits.TIME_TO_SIT_DOWN,
        keepalive_interval=limits.KEEPALIVE,
        keepalive_count_max=limits.MISSED_KEEPALIVES,
    )


class _Caller:
    """One connection, from its first byte until it has gone."""

    def __init__(self, meter: TrafficMeter, login: Login, guests: Guests) -> None:
        self._login = login
        self._guests = guests
        self._visit: GuestVisit | None = None
        self.meter = meter
        self.task = asyncio.create_task(self._attend())

    @property
    def is_stranger(self) -> bool:
        return self._visit is None or not self._visit.has_seat

    def send_away(self, stopped: Stopped) -> None:
        if self._visit:
            self._visit.end(stopped)
        else:
            self.meter.abort()

    async def _attend(self) -> None:
        gone = self.meter.gone
        deadline = asyncio.get_running_loop().call_later(limits.TIME_TO_SIT_DOWN, self._time_up)
        try:
            started = self._login.started
            either: list[asyncio.Future[SshSession] | asyncio.Future[None]] = [started, gone]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if started.done() and not started.cancelled() and started.result().is_open:
                await self._run_visit(started.result())
            await asyncio.wait([gone], timeout=limits.TIME_FOR_FAREWELLS)
        except Exception as error:
            explain(error)  # to the log, since one guest's fault must not trouble the host
        finally:
            deadline.cancel()
            self.meter.abort()

    async def _run_visit(self, session: SshSession) -> None:
        visit = self._visit = GuestVisit(self._guests, Origin(session.address, Route.SSH))
        session.closed.add_done_callback(lambda _: visit.end(LEFT))
        front_end = open_screen(session, visit.end) if session.size else open_lines(session)
        was_copied_as_it_stood = session.login.lower() == ANY_NAME
        stopped = await visit.run(front_end, None if was_copied_as_it_stood else session.login)
        if code := visit.code_to_return:
            how = f"To come back, use the same ssh line, and give your code: {code}."
            stopped = replace(stopped, reason=f"{stopped.reason} {how}".strip())
        finale = visit.finale
        session.finish(stopped, [*finale.lines(), WHO_HAS_THE_REPORT] if finale else [])

    def _time_up(self) -> None:
        if self.is_stranger:
            self.send_away(TOO_SLOW)


class GuestServer:
    """The SSH server of one table."""

    _listening: asyncio.Server | None = None

    def __init__(self, table: Entrance) -> None:
        """Raises StoreError."""
        self._loop = asyncio.get_running_loop()
        self._table = table
        self._password = table.invitation.password
        self._key = asyncssh.import_private_key(host_key(table.home, _new_key))
        self._guests = table.guests
        self._guesses = Guesses()
        self._arrivals = Allowances(JOIN_RATE)
        self._reports = Bucket(REPORT_RATE, self._loop.time())
        self._callers: list[_Caller] = []  # the oldest first

    @property
    def fingerprint(self) -> str:
        return self._key.get_fingerprint()

    def show_table(self, update: Update) -> None:
        """Do nothing, as everyone here has a seat of their own."""

    async def listen(self, sock: socket.socket) -> None:
        if self._listening:
            self._listening.close()
        self._listening = await self._loop.create_server(
            lambda: TrafficMeter(self._accept), sock=sock
        )

    async def close(self, reason: str) -> None:
        if self._listening:
            self._listening.close()
        callers = list(self._callers)
        for caller in callers:
            caller.send_away(Stopped(Exit.LOST, reason))
        with suppress(TimeoutError):
            async with asyncio.timeout(2 * limits.TIME_FOR_FAREWELLS):
                await asyncio.gather(*(caller.task for caller in callers))

    def _accept(self, meter: TrafficMeter) -> asyncio.Protocol | None:
        now = self._loop.time()
        if not self._arrivals.of(meter.address, now).take(now):
            return None
        log.debug("SSH connection from %s", meter.address)
        refusal = ""
        if not (self._password or is_near(meter.address)):
            refusal, for_host = too_far(meter.address)
            if self._reports.take(now):
                self._guests.tell_host(for_host)
        login = Login(meter, self._password, self._guesses, refusal)
        caller = _Caller(meter, login, self._guests)
        self._make_room()
        self._callers.append(caller)
        caller.task.add_done_callback(lambda _: self._forget(caller))
        connection = asyncssh.SSHServerConnection(self._loop, _options(self._key, login))
        return cast(asyncio.Protocol, connection)

    def _make_room(self) -> None:
        """Send away the oldest stranger from the busiest address, if there are too many."""
        strangers = [caller for caller in self._callers if caller.is_stranger]
        if len(strangers) >= limits.MAX_STRANGERS:
            oldest = strangers[oldest_of_the_busiest([one.meter.address for one in strangers])]
            oldest.send_away(CROWDED)
            self._forget(oldest)

    def _forget(self, caller: _Caller) -> None:
        if caller in self._callers:
            self._callers.remove(caller)
