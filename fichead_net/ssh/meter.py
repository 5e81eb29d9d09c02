"""Limits on one connection's bytes received and unsent, which asyncssh does not bound itself."""

import asyncio
from collections.abc import Callable
from typing import cast

from fichead_net.ssh import limits
from fichead_net.wire.limits import Bucket


class TrafficMeter(asyncio.Protocol):
    """One TCP connection. To the SSH connection above, it stands in for the transport."""

    _transport: asyncio.Transport

    def __init__(self, accept: Callable[["TrafficMeter"], asyncio.Protocol | None]) -> None:
        """`accept` gives what will speak SSH on it, or None to refuse it."""
        self._loop = asyncio.get_running_loop()
        self._accept = accept
        self._ssh: asyncio.Protocol | None = None
        self._allowance = Bucket(limits.RECEIVE_RATE, self._loop.time())
        self._received = 0
        self._held_above = 0
        self.address = ""
        self.gone: asyncio.Future[None] = self._loop.create_future()

    def expect(self, size: int, waiting_in_channel: int) -> bool:
        """Count output about to be sent. False, and the connection is cut, if too much is unsent.

        Output waits in the channel while the guest's window is shut, in the SSH connection during
        a change of keys, and in the transport while the guest does not read.
        """
        self._held_above += size
        if max(self._held_above, waiting_in_channel) > limits.MAX_UNSENT:
            self.abort()
        return not self._transport.is_closing()

    # From the socket.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(limits.MAX_UNSENT)
        peer = transport.get_extra_info("peername")  # None if it has gone already
        self.address = peer[0].removeprefix("::ffff:") if peer else ""
        self._ssh = self._accept(self) if peer else None
        if self._ssh is None:
            self.abort()
            return
        try:
            self._ssh.connection_made(cast(asyncio.Transport, self))
        except OSError:  # macOS refuses an option on a socket that has just been reset
            self.abort()

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        is_within_rate = self._allowance.take(self._loop.time(), len(data))
        if self._ssh and is_within_rate and self._received <= limits.MAX_RECEIVED:
            self._ssh.data_received(data)
        else:
            self.abort()

    def pause_writing(self) -> None:
        self.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.gone.set_result(None)
        if self._ssh:
            self._ssh.connection_lost(exc)
            self._ssh = None

    # As much of a transport as asyncssh uses.

    def get_extra_info(self, name: str, default: object = None) -> object:
        return self._transport.get_extra_info(name, default)

    def write(self, data: bytes) -> None:
        self._held_above = max(0, self._held_above - len(data))
        if not self._transport.is_closing():
            self._transport.write(data)

    def abort(self) -> None:
        self._transport.abort()
