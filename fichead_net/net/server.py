"""The shell around the table: its files, its links and its timer."""

import asyncio
import logging
import socket
import ssl
from collections.abc import Callable
from functools import partial
from itertools import count

from fichead_net.effects import Effect, HangUp, Send
from fichead_net.net.channel import LINGER, Channel, Connection
from fichead_net.net.client import Client
from fichead_net.net.runner import EffectRunner
from fichead_net.store.tables import TableFiles
from fichead_net.table.handshake import HOME
from fichead_net.table.table import Table
from fichead_net.wire.limits import MESSAGE_RATE
from fichead_net.wire.orders import TableOrder

log = logging.getLogger(__name__)


class Server:
    def __init__(
        self, table: Table, files: TableFiles, failed: Callable[[Exception], None]
    ) -> None:
        self._loop, self._files, self._failed = asyncio.get_running_loop(), files, failed
        self.table = table
        self.settled = asyncio.Event()
        self.links: dict[int, Connection] = {}
        self.numbers = count(1)
        self._lane = EffectRunner[Effect | None](self)
        self._timer: asyncio.TimerHandle | None = None
        self._listening: asyncio.Server | None = None
        self._closing = False

    async def listen(self, sock: socket.socket, context: ssl.SSLContext) -> None:
        self._listening = await self._loop.create_server(
            lambda: Channel(context, _Remote(self)), sock=sock, backlog=256
        )

    def run(self, step: Callable[[float], list[Effect]]) -> None:
        """The None that follows a step's effects marks the moment to look at the table."""
        if not self._closing:
            self._lane.run(lambda: [*step(self._loop.time()), None])

    def order(self, order: TableOrder) -> None:
        self.run(partial(self.table.order, order))

    def welcome(self, client: Client) -> None:
        """Link one of the host's own seats, which gets the same messages as any other."""
        if client.stopped or self._closing:
            return

        def closed() -> None:
            client.closed()
            self._loop.call_later(LINGER, self.welcome, client)  # it comes back like any other

        link = next(self.numbers)
        self.links[link] = _Pipe(client.received, closed)
        self.run(partial(self.table.connect, link, HOME))
        client.attach(
            _Pipe(
                lambda payload: self.run(partial(self.table.receive, link, payload)),
                partial(self.lost, link),
            )
        )

    def lost(self, link: int) -> None:
        self.links.pop(link, None)
        self.run(partial(self.table.disconnect, link))

    async def close(self) -> None:
        channels = [link for link in self.links.values() if isinstance(link, Channel)]
        self.run(lambda now: self.table.close())
        self._closing = True
        await self._lane.idle()
        self._hang_up()
        if channels:
            await asyncio.wait([channel.gone for channel in channels], timeout=2 * LINGER)

    @property
    def slow(self) -> bool:
        return self.table.slow

    def perform(self, effect: Effect | None) -> None:
        match effect:
            case Send(link, data):
                if link in self.links:
                    self.links[link].send(data)
            case HangUp(link):
                log.debug("Hanging up on link %d", link)
                if link in self.links:
                    self.links.pop(link).close()
            case None:
                self._look()
            case _:
                self._files.store(effect)

    def fail(self, error: Exception) -> None:
        self._hang_up()
        self._failed(error)

    def _look(self) -> None:
        deadline = self.table.deadline
        if deadline != (self._timer.when() if self._timer else None):
            if self._timer:
                self._timer.cancel()
            self._timer = None if deadline is None else self._loop.call_at(deadline, self._wake)
        if self.table.evening.settled:
            self.settled.set()
        else:
            self.settled.clear()

    def _wake(self) -> None:
        self._timer = None
        self.run(self.table.tick)

    def _hang_up(self) -> None:
        self._closing = True
        for closable in filter(None, [self._listening, *self.links.values()]):
            closable.close()
        if self._timer:
            self._timer.cancel()


class _Pipe:
    """One direction of a link within this process."""

    def __init__(self, received: Callable[[bytes], None], closed: Callable[[], None]) -> None:
        self._received, self._closed = received, closed

    def send(self, payload: bytes) -> None:
        asyncio.get_running_loop().call_soon(self._received, payload)

    def close(self) -> None:
        asyncio.get_running_loop().call_soon(self._closed)


class _Remote:
    """Passes on what one connection does."""

    def __init__(self, server: Server) -> None:
        self._server, self._table, self._link = server, server.table, next(server.numbers)
        self._queued = self._taken = 0  # two counts, since a thread may be writing the second

    def opened(self, channel: Channel) -> None:
        self._channel = self._server.links[self._link] = channel
        self._server.run(partial(self._table.connect, self._link, channel.address))

    def secured(self, channel: Channel) -> None:
        log.debug("Link %d is from %s", self._link, channel.address)

    def received(self, payload: bytes) -> None:
        self._queued += 1
        if self._queued - self._taken > MESSAGE_RATE[0]:
            self._channel.stop_reading("it sent messages too fast")
        else:
            self._server.run(partial(self._receive, payload))

    def _receive(self, payload: bytes, now: float) -> list[Effect]:
        self._taken += 1
        return self._table.receive(self._link, payload, now)

    def overstepped(self, reason: str) -> None:
        self._server.run(partial(self._table.refuse, self._link, reason))

    def closed(self) -> None:
        log.debug("Link %d has closed", self._link)
        self._server.lost(self._link)
