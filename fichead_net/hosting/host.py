"""Hosting, as the host's own screen sees it.

The table runs on a thread of its own, and only Updates and calls of the Controls pass between the
two. A write to a terminal can block for as long as someone has pressed Ctrl-S or is selecting text,
and that must hold up no one but the host.
"""

import asyncio
import secrets
import socket
import sys
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from fichead_net.board.board import TurnId
from fichead_net.hosting.doors import ServeSsh, listen_for_ssh
from fichead_net.hosting.hosted_table import HostedTable
from fichead_net.net import sockets, tls
from fichead_net.net.adapters import adapter_with
from fichead_net.net.addresses import EVERYWHERE, is_loopback
from fichead_net.net.client import Show, explain
from fichead_net.net.event_loop import LoopThread
from fichead_net.net.runner import Backlog
from fichead_net.orders import Order
from fichead_net.rules.cards import Cards
from fichead_net.seat.view import Controls, Request, Update
from fichead_net.store.disk import StoreError
from fichead_net.store.tables import Hosting, TableFiles
from fichead_net.wire.limits import MAX_BACKLOG
from fichead_net.wire.messages import Chat, Notice

SWITCH_INTERVAL = 0.001  # seconds; so that a thinking bot soon gives way to the other threads


class _Listeners(NamedTuple):
    """A table for bots alone has neither."""

    table: socket.socket | None = None
    ssh: socket.socket | None = None

    def close(self) -> None:
        for sock in filter(None, self):
            sock.close()


def _listen(hosting: Hosting, port: int | None) -> tuple[_Listeners, Hosting]:
    """With the ports that were taken written in. Raises NetworkError."""
    if not hosting.online:
        return _Listeners(), hosting
    with ExitStack() as on_failure:
        table = on_failure.enter_context(sockets.listen(hosting.bind, port))
        address, port, *_ = table.getsockname()
        is_on_one_network = hosting.bind not in EVERYWHERE and not is_loopback(hosting.bind)
        adapter = adapter_with(address) if is_on_one_network else ""
        hosting = replace(hosting, port=port, adapter=adapter)
        ssh = None
        if hosting.ssh:
            ssh, hosting = listen_for_ssh(hosting)
        on_failure.pop_all()
    return _Listeners(table, ssh), hosting


class Host:
    """A table, from its files and its socket being opened until they are closed."""

    def __init__(self, files: TableFiles, listeners: _Listeners, serve_ssh: ServeSsh) -> None:
        self._files = files
        self._listeners = listeners
        self._serve_ssh = serve_ssh
        self.lingers = False  # after a game, for anyone who has dropped to fetch its end
        self._thread: LoopThread | None = None
        self._table: HostedTable | None = None

    @classmethod
    def new(cls, home: Path, hosting: Hosting, port: int | None, serve_ssh: ServeSsh) -> "Host":
        """Raises NetworkError or StoreError."""
        listeners, hosting = _listen(hosting, port)
        if hosting.online:
            pem, certificate = tls.new_certificate()
            hosting = replace(hosting, pem=pem, certificate=certificate)
        else:
            hosting = replace(hosting, certificate=secrets.token_bytes(32))
        try:
            return cls(TableFiles.new(home, hosting), listeners, serve_ssh)
        except StoreError:
            listeners.close()
            raise

    @classmethod
    def resume(cls, files: TableFiles, hosting: Hosting, serve_ssh: ServeSsh) -> "Host":
        """Raises NetworkError or StoreError."""
        with ExitStack() as on_failure:
            on_failure.callback(files.close)
            listeners, hosting = _listen(hosting, hosting.port)
            on_failure.callback(listeners.close)
            files.update(hosting)
            on_failure.pop_all()
        return cls(files, listeners, serve_ssh)

    @property
    def hosting(self) -> Hosting:
        return self._files.hosting

    async def start(self, show: Show) -> Controls:
        """Raises StoreError or Fault."""
        sys.setswitchinterval(SWITCH_INTERVAL)
        self._thread = LoopThread()
        table = await self._thread.run(self._open(_Mailbox(show).post))
        return _HostControls(self._thread, table)

    async def stop(self) -> None:
        if self._thread:
            await self._thread.run(self._close())
            self._thread.stop()
        self._listeners.close()
        self._files.close()

    async def _open(self, show: Show) -> HostedTable:
        self._table = HostedTable(self._files, show, self._serve_ssh)
        if self._listeners.table:
            await self._table.listen(self._listeners.table)
        if self._listeners.ssh:
            await self._table.ssh.serve(self._listeners.ssh, self.hosting)
        return self._table

    async def _close(self) -> None:
        if self._table:
            if self.lingers:
                await self._table.let_all_collect()
            await self._table.close()


class _Mailbox:
    """Carries Updates from the table's thread to the screen's."""

    def __init__(self, show: Show) -> None:
        self._loop = asyncio.get_running_loop()
        self._show = show
        self._backlog = Backlog(MAX_BACKLOG, most_bytes=0)

    def post(self, update: Update) -> None:
        """A screen that is stuck misses only talk. The rest is no longer than the game is."""
        counted = self._backlog.add(0)
        if counted or not all(isinstance(event, Chat | Notice) for event in update.events):
            with suppress(RuntimeError):  # the screen's loop has closed
                self._loop.call_soon_threadsafe(self._deliver, update, counted)

    def _deliver(self, update: Update, counted: bool) -> None:
        if counted:
            self._backlog.take(0)
        try:
            self._show(update)
        except Exception as error:
            self._show(Update(update.view, (explain(error),)))


class _HostControls:
    """The Controls of the host's own seat, for the screen's thread, and with the host's powers."""

    def __init__(self, thread: LoopThread, table: HostedTable) -> None:
        self._thread = thread
        self._table = table

    @property
    def transcript(self) -> str:
        return self._table.own.transcript

    def play(self, turn: TurnId, cards: Cards) -> None:
        self._thread.call(partial(self._table.own.play, turn, cards))

    def say(self, text: str) -> None:
        self._thread.call(partial(self._table.own.say, text))

    def resign(self) -> None:
        self._thread.call(self._table.own.resign)

    def request(self, request: Request) -> None:
        self._thread.call(partial(self._table.own.request, request))

    def order(self, order: Order) -> None:
        self._thread.call(partial(self._table.order, order))
