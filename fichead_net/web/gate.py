"""Limits on the number and rate of connections, which aiohttp does not bound itself."""

import asyncio
from collections.abc import Callable
from typing import cast

from fichead_net.table.guesses import Allowances
from fichead_net.web import limits
from fichead_net.wire.limits import oldest_of_the_busiest

TLS_HANDSHAKE = b"\x16"


def address_of(transport: asyncio.BaseTransport | None, end: str = "peername") -> str:
    """One end's address. Empty if the connection has gone."""
    found = transport.get_extra_info(end) if transport else None
    return str(found[0]).removeprefix("::ffff:").partition("%")[0] if found else ""


class Gate:
    """Keeps count of the connections. Calling it makes the protocol for a new one."""

    def __init__(self, serve: Callable[[], asyncio.Protocol]) -> None:
        self._serve = serve
        self._arrivals = Allowances(limits.CONNECTION_RATE)
        self._open: dict[asyncio.Transport, str] = {}  # the oldest first, with their addresses

    def __call__(self) -> asyncio.Protocol:
        return _Connection(self)

    def admit(self, transport: asyncio.Transport) -> asyncio.Protocol | None:
        """What will speak HTTP on a connection. None if it is refused."""
        address = address_of(transport)
        now = asyncio.get_running_loop().time()
        if not (address and self._arrivals.of(address, now).take(now)):
            return None
        if len(self._open) >= limits.MAX_CONNECTIONS:
            oldest = list(self._open)[oldest_of_the_busiest(list(self._open.values()))]
            self.forget(oldest)
            oldest.abort()
        self._open[transport] = address
        return self._serve()

    def forget(self, transport: asyncio.Transport) -> None:
        self._open.pop(transport, None)

    def close(self) -> None:
        for transport in list(self._open):
            transport.abort()


class _Connection(asyncio.Protocol):
    _transport: asyncio.Transport

    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        self._http = asyncio.Protocol()  # which does nothing, until the connection is admitted
        self._has_spoken = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        if http := self._gate.admit(self._transport):
            self._http = http
            try:
                http.connection_made(transport)
            except OSError:  # macOS refuses an option on a socket that has just been reset
                self._transport.abort()
        else:
            self._transport.abort()

    def data_received(self, data: bytes) -> None:
        if not self._has_spoken and data.startswith(TLS_HANDSHAKE):
            self._transport.abort()  # so a browser that tried https falls back to http at once
            return
        self._has_spoken = True
        self._http.data_received(data)

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._gate.forget(self._transport)
        self._http.connection_lost(exc)
