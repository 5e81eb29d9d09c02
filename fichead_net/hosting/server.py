"""The shell around the table: its files and its connections."""

import asyncio
import logging
import socket
import ssl
from collections.abc import Callable
from functools import partial
from itertools import count

from fichead_net.effects import ConnectionId, Effect, HangUp, Send
from fichead_net.net import sockets
from fichead_net.net.adapters import is_near
from fichead_net.net.channel import LINGER, Channel, Connection
from fichead_net.net.client import Client
from fichead_net.net.runner import Backlog, EffectRunner, Step
from fichead_net.store.tables import TableFiles
from fichead_net.table.connection import Origin
from fichead_net.table.table import Table
from fichead_net.threads import post
from fichead_net.wire.limits import MAX_QUEUE, MESSAGE_RATE

log = logging.getLogger(__name__)

_Post = Callable[[Callable[[], None]], object]
"""Has an action run soon on another party's loop, after all that was posted before it."""


class Server:
    """One running table."""

    def __init__(
        self, table: Table, files: TableFiles, failed: Callable[[Exception], None]
    ) -> None:
        self.loop = asyncio.get_running_loop()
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
        """Take connections on this socket, in place of any earlier one."""
        if self._listening:
            self._listening.close()
        self._listening = await self.loop.create_server(
            lambda: Channel(context, _Remote(self)), sock=sock, backlog=sockets.BACKLOG
        )

    def run(self, step: Step[Effect]) -> None:
        if not self._closing:
            self._runner.run(step)

    def opened(self, connection: Connection, origin: Origin) -> ConnectionId:
        number = next(self._numbers)
        self._connections[number] = connection
        self.run(partial(self.table.connect, number, origin))
        return number

    def lost(self, number: ConnectionId) -> None:
        self._connections.pop(number, None)
        self.run(partial(self.table.disconnect, number))

    def connect_by_pipe(self, client: Client, origin: Origin) -> None:
        """Connect a seat in this process. It gets the same messages as any other, by a pipe.

        Call it on the client's own thread, which need not be the table's.
        """
        if client.stopped or self._closing:
            return
        clients_loop = asyncio.get_running_loop()
        to_table = _post(clients_loop, self.loop)
        to_client = _post(self.loop, clients_loop)
        number: ConnectionId  # known only on the table's thread

        def open_at_table() -> None:
            nonlocal number
            number = self.opened(_Pipe(to_client, deliver, closed), origin)

        def received(payload: bytes) -> None:
            self.run(partial(self.table.receive, number, payload))

        def refuse() -> None:
            self.run(partial(self.table.refuse, number, "it read too slowly"))

        def deliver(payload: bytes) -> None:
            if not client.received(payload):  # it has fallen far behind, so it must catch up
                to_table(refuse)

        def closed() -> None:
            client.closed()
            # It comes back like any other.
            clients_loop.call_later(LINGER, self.connect_by_pipe, client, origin)

        to_table(open_at_table)
        client.attach(_Pipe(to_table, received, lambda: self.lost(number)))

    async def close(self) -> None:
        channels = [one for one in self._connections.values() if isinstance(one, Channel)]
        self.run(lambda now: self.table.close())
        self._closing = True
        await self._runner.idle()
        self._hang_up_all()
        if channels:
            await asyncio.wait([channel.gone for channel in channels], timeout=2 * LINGER)

    def _perform(self, effect: Effect) -> None:
        """Perform an effect. Its connection may have gone since the step that named it."""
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


def _post(sender: asyncio.AbstractEventLoop, receiver: asyncio.AbstractEventLoop) -> _Post:
    return receiver.call_soon if sender is receiver else partial(post, receiver)


class _Pipe:
    """One direction of a Connection within this process."""

    def __init__(
        self, post: _Post, received: Callable[[bytes], None], closed: Callable[[], None]
    ) -> None:
        self._post = post
        self._received = received
        self._closed = closed

    def send(self, payload: bytes) -> None:
        self._post(partial(self._received, payload))

    def close(self) -> None:
        self._post(self._closed)


class _Remote:
    """The Listener of one guest's channel."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._table = server.table
        # The table counts a message only when it gets to it, and a slow step may be in the way.
        self._backlog = Backlog(MESSAGE_RATE.burst, MAX_QUEUE)

    def opened(self, channel: Channel) -> None:
        self._channel = channel
        origin = Origin(channel.address, is_near=is_near(channel.address))
        self._number = self._server.opened(channel, origin)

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
