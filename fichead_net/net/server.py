"""The shell around the table: its files and its connections."""

import asyncio
import logging
import socket
import ssl
from collections.abc import Callable
from functools import partial
from itertools import count

from fichead_net.effects import ConnectionId, Effect, HangUp, Send
from fichead_net.net.channel import LINGER, Channel, Connection
from fichead_net.net.client import Client
from fichead_net.net.runner import Backlog, EffectRunner, Step
from fichead_net.store.tables import TableFiles
from fichead_net.table.handshake import HOME
from fichead_net.table.table import Table
from fichead_net.wire.limits import MAX_QUEUE, MESSAGE_RATE
from fichead_net.wire.orders import TableOrder

log = logging.getLogger(__name__)

ACCEPT_BACKLOG = 256


class Server:
    """One running table."""

    def __init__(
        self, table: Table, files: TableFiles, failed: Callable[[Exception], None]
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self.table = table
        self._files = files
        self._failed = failed
        self._runner = EffectRunner[Effect](table, self._perform, self._fail, self._look)
        self._connections: dict[ConnectionId, Connection] = {}
        self._numbers = count(1)
        self._listening: asyncio.Server | None = None
        self._closing = False
        self.settled = asyncio.Event()
        """Set while a game is over, and no one is waited for to fetch its end."""

    async def listen(self, sock: socket.socket, context: ssl.SSLContext) -> None:
        self._listening = await self._loop.create_server(
            lambda: Channel(context, _Remote(self)), sock=sock, backlog=ACCEPT_BACKLOG
        )

    def run(self, step: Step[Effect]) -> None:
        if not self._closing:
            self._runner.run(step)

    def order(self, order: TableOrder) -> None:
        self.run(partial(self.table.order, order))

    def opened(self, connection: Connection, address: str) -> ConnectionId:
        number = next(self._numbers)
        self._connections[number] = connection
        self.run(partial(self.table.connect, number, address))
        return number

    def lost(self, number: ConnectionId) -> None:
        self._connections.pop(number, None)
        self.run(partial(self.table.disconnect, number))

    def connect_own(self, client: Client) -> None:
        """One of the host's own seats gets the same messages as any other, but by a pipe."""
        if client.stopped or self._closing:
            return

        def closed() -> None:
            client.closed()
            self._loop.call_later(LINGER, self.connect_own, client)  # it comes back like any other

        def received(payload: bytes) -> None:
            self.run(partial(self.table.receive, number, payload))

        def deliver(payload: bytes) -> None:
            if not client.received(payload):  # it has fallen far behind, so it must catch up
                self.run(partial(self.table.refuse, number, "it read too slowly"))

        number = self.opened(_Pipe(deliver, closed), HOME)
        client.attach(_Pipe(received, partial(self.lost, number)))

    async def close(self) -> None:
        channels = [one for one in self._connections.values() if isinstance(one, Channel)]
        self.run(lambda now: self.table.close())
        self._closing = True
        await self._runner.idle()
        self._hang_up_all()
        if channels:
            await asyncio.wait([channel.gone for channel in channels], timeout=2 * LINGER)

    def _perform(self, effect: Effect) -> None:
        """A connection may have gone since the step that named it."""
        match effect:
            case Send(number, data):
                if connection := self._connections.get(number):
                    connection.send(data)
            case HangUp(number):
                log.debug("Hanging up on connection %d", number)
                if connection := self._connections.pop(number, None):
                    connection.close()
            case _:
                self._files.store(effect)

    def _look(self) -> None:
        if self.table.is_settled:
            self.settled.set()
        else:
            self.settled.clear()

    def _fail(self, error: Exception) -> None:
        self._hang_up_all()
        self._failed(error)

    def _hang_up_all(self) -> None:
        self._closing = True
        self._runner.end()
        if self._listening:
            self._listening.close()
        for connection in list(self._connections.values()):
            connection.close()


class _Pipe:
    """One direction of a Connection within this process."""

    def __init__(self, received: Callable[[bytes], None], closed: Callable[[], None]) -> None:
        self._loop = asyncio.get_running_loop()
        self._received = received
        self._closed = closed

    def send(self, payload: bytes) -> None:
        self._loop.call_soon(self._received, payload)

    def close(self) -> None:
        self._loop.call_soon(self._closed)


class _Remote:
    """The Listener of one guest's channel."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._table = server.table
        # The table counts a message only when it gets to it, and a slow step may be in the way.
        self._backlog = Backlog(MESSAGE_RATE.burst, MAX_QUEUE)

    def opened(self, channel: Channel) -> None:
        self._channel = channel
        self._number = self._server.opened(channel, channel.address)

    def secured(self, channel: Channel) -> None:
        log.debug("Connection %d is from %s", self._number, channel.address)

    def received(self, payload: bytes) -> None:
        if self._backlog.add(len(payload)):
            self._server.run(partial(self._receive, payload))
        else:
            self._channel.stop_reading("it sent messages too fast")

    def overstepped(self, reason: str) -> None:
        self._server.run(partial(self._table.refuse, self._number, reason))

    def closed(self) -> None:
        log.debug("Connection %d has closed", self._number)
        self._server.lost(self._number)

    def _receive(self, payload: bytes, now: float) -> list[Effect]:
        self._backlog.take(len(payload))
        return self._table.receive(self._number, payload, now)
