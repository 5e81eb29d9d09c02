"""Hosting: a table, with the host's own seat and its bots."""

import asyncio
import secrets
import socket
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from fichead_net.board.history import History
from fichead_net.board.verifier import fold
from fichead_net.bots.levels import Level
from fichead_net.net import sockets, tls
from fichead_net.net.bot_seat import NAMES, BotSeat
from fichead_net.net.client import Client, Show, explain
from fichead_net.net.discovery import Announcer, Listing
from fichead_net.net.server import Server
from fichead_net.seat.handshake import Guest
from fichead_net.seat.seat import Seat
from fichead_net.seat.view import Exit, Stopped, Update, View
from fichead_net.store.disk import StoreError, saving
from fichead_net.store.tables import Bot, Hosting, TableFiles
from fichead_net.table.session import Setup
from fichead_net.table.table import Table
from fichead_net.wire.limits import TIME_TO_COLLECT
from fichead_net.wire.messages import Notice
from fichead_net.wire.orders import AddBot, Order


def next_bot(level: str, bots: tuple[Bot, ...]) -> Bot:
    return Bot(next(name for name in NAMES if all(bot.name != name for bot in bots)), level)


class Host:
    def __init__(self, files: TableFiles, sock: socket.socket | None) -> None:
        self._files, self._sock = files, sock
        self.lingers = False  # after a game, for anyone who has dropped to fetch its end
        self._server: Server | None = None
        self._seats: list[Client] = []
        self._announcer: Announcer | None = None
        self._view = View()
        self._stopping = False

    @classmethod
    def new(cls, home: Path, hosting: Hosting, port: int | None) -> "Host":
        """Raises NetworkError or StoreError."""
        if not hosting.online:
            hosting = replace(hosting, certificate=secrets.token_bytes(32))
            return cls(TableFiles.new(home, hosting), None)
        sock = sockets.listen(hosting.bind, port)
        pem, certificate = tls.new_certificate()
        hosting = replace(hosting, pem=pem, certificate=certificate, port=sock.getsockname()[1])
        try:
            return cls(TableFiles.new(home, hosting), sock)
        except StoreError:
            sock.close()
            raise

    @classmethod
    def resume(cls, files: TableFiles, hosting: Hosting) -> "Host":
        try:
            sock = sockets.listen(hosting.bind, hosting.port) if hosting.online else None
            files.update(hosting)
        except (sockets.NetworkError, StoreError):
            files.close()
            raise
        return cls(files, sock)

    @property
    def hosting(self) -> Hosting:
        return self._files.hosting

    async def start(self, show: Show) -> Client:
        """Raises StoreError or Fault."""
        sys.setswitchinterval(0.001)  # a thinking bot gives way to the screen at once
        hosting, self._show = self.hosting, show
        saved, records = self._files.saved()
        verified = await asyncio.to_thread(fold, records) if records else None
        board = verified if isinstance(verified, History) else None
        setup, now = (
            Setup(hosting.certificate, hosting.password, hosting.pace),
            asyncio.get_running_loop().time(),
        )
        table = Table(setup, saved, board, records, secrets.token_bytes, now)
        self._server = server = Server(table, self._files, self._fail)
        guest = Guest(hosting.name, hosting.certificate, watch=not hosting.seated)
        own = self._sit(server, guest, "host", self._tell, board)
        own.orders = partial(self._order, server)
        for bot in hosting.bots:
            self._seat_bot(server, bot, board)
        if self._sock:
            with saving(self._files.folder):
                context = tls.server_context(hosting.pem, self._files.folder)
            self._announcer = Announcer(hosting.bind, hosting.port)
            await server.listen(self._sock, context)
        return own

    async def stop(self) -> None:
        if self._server and self.lingers and self._view.over:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._server.settled.wait(), TIME_TO_COLLECT + 1)
        self._stopping = True
        withdrawn = asyncio.get_running_loop().run_in_executor(None, self._withdraw)
        if self._server:
            await self._server.close()
        for client in self._seats:
            await client.leave(Stopped(Exit.DONE, ""))
        await withdrawn
        if self._sock:
            self._sock.close()
        self._files.close()

    def _withdraw(self) -> None:
        if self._announcer:
            self._announcer.stop()

    def _sit(
        self, server: Server, guest: Guest, slot: str, show: Show, board: History | None
    ) -> Client:
        effect_store, saved = self._files.seat(slot)
        seat = Seat(guest, saved, board if saved.sat else None, secrets.token_bytes)
        client = Client(seat, effect_store, self._files.transcript, show)
        self._seats = [*(other for other in self._seats if not other.stopped), client]
        server.welcome(client)
        return client

    def _seat_bot(self, server: Server, bot: Bot, board: History | None) -> None:
        robot = BotSeat(Level(bot.level), self.hosting.think_ms)

        def show(tell: Update) -> None:
            robot.show(tell)
            for event in tell.events:
                if isinstance(event, Stopped) and not self._stopping:
                    self._bot_gone(bot, tell.view, event)

        guest = Guest(bot.name, self.hosting.certificate, bot=bot.level)
        robot.controls = self._sit(server, guest, f"bot{NAMES.index(bot.name)}", show, board)

    def _bot_gone(self, bot: Bot, view: View, finished: Stopped) -> None:
        if not view.playing:
            others = tuple(other for other in self.hosting.bots if other != bot)
            self._files.update(replace(self.hosting, bots=others))
        elif finished.exit is Exit.LOST:
            self._show(Update(self._view, (finished,)))

    def _order(self, server: Server, order: Order) -> None:
        room, bots = self._view.room, self.hosting.bots
        if not isinstance(order, AddBot):
            server.order(order)
        elif room and not room.game and max(len(room.members), len(bots)) < room.terms.capacity:
            bot = next_bot(order.level, bots)
            try:
                self._files.update(replace(self.hosting, bots=(*bots, bot)))
                self._seat_bot(server, bot, None)
            except StoreError as error:
                self._fail(error)
        else:
            self._show(Update(self._view, (Notice("There is no seat free for a bot."),)))

    def _tell(self, tell: Update) -> None:
        changed, self._view = tell.view.room != self._view.room, tell.view
        if not self._stopping:
            self._show(tell)
        if changed and self._announcer and (room := tell.view.room):
            free = 0 if room.game else room.terms.capacity - len(room.members)
            self._announcer.announce(Listing(self.hosting.name, free, bool(self.hosting.password)))

    def _fail(self, error: Exception) -> None:
        self._show(Update(self._view, (explain(error),)))
