"""One SSH connection's way in: the password if there is one, and then a single session."""

import asyncio
import logging

import asyncssh

from fichead_net.hosting.guests import is_same_secret
from fichead_net.ssh.meter import TrafficMeter
from fichead_net.ssh.session import SshSession
from fichead_net.table.guesses import TOO_MANY_PASSWORDS, Guesses

log = logging.getLogger(__name__)

BANNER = "This Fichead table has a password for SSH guests. It is on the host's screen.\n"


class Login(asyncssh.SSHServer):
    """One connection's login. What is not overridden stays refused, such as any forwarding."""

    _connection: asyncssh.SSHServerConnection

    def __init__(self, meter: TrafficMeter, password: str, guesses: Guesses, refusal: str) -> None:
        """With a `refusal` it says that, and offers no way in."""
        self._refusal = refusal
        self._meter = meter
        self._password = password
        self._guesses = guesses
        self._has_session = False
        self._failure = "it is not on this network" if refusal else ""
        self.started: asyncio.Future[SshSession] = asyncio.get_running_loop().create_future()

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._has_session:
            why = self._failure or (f"it ended with {type(exc).__name__}" if exc else "it gave up")
            log.warning("An SSH login from %s failed: %s", self._meter.address, why)

    def begin_auth(self, username: str) -> bool:
        """Whether a password is needed."""
        if self._refusal:
            self._connection.send_auth_banner(f"{self._refusal}\n")
        elif self._password:
            self._connection.send_auth_banner(BANNER)
        return bool(self._refusal or self._password)

    def password_auth_supported(self) -> bool:
        return bool(self._password)

    def validate_password(self, username: str, password: str) -> bool:
        now = asyncio.get_running_loop().time()
        if not self._guesses.allow(self._meter.address, now):
            self._failure = "it made too many guesses"
            raise asyncssh.PermissionDenied(TOO_MANY_PASSWORDS)
        is_right = is_same_secret(password, self._password)
        self._failure = "" if is_right else "it gave a wrong password"
        if is_right:
            self._guesses.was_right(self._meter.address, now)
        return is_right

    def session_requested(self) -> SshSession:
        if self._has_session:
            reason = "A connection has one seat. Run ssh again for another."
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, reason)
        self._has_session = True
        return SshSession(self._meter, self.started)
