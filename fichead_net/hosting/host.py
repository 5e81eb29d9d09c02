"""Hosting, as the host's own screen sees it.

The table runs on a thread of its own, and only Updates and calls of the Controls pass between the
two. A write to a terminal can block for as long as someone has pressed Ctrl-S or is selecting text,
and that must hold up no one but the host.
"""

import asyncio
import secrets
import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from fichead_net.hosting.doors import Door
from fichead_net.hosting.hosted_table import HostedTable
from fichead_net.hosting.whereabouts import Listeners, listen, still_usable
from fichead_net.net import tls
from fichead_net.net.client import explain
from fichead_net.net.event_loop import LoopThread
from fichead_net.net.runner import Backlog
from fichead_net.net.sockets import NetworkError
from fichead_net.options import Hosting
from fichead_net.orders import Order
from fichead_net.seat.view import Controls, SeatAction, Show, Update
from fichead_net.store.disk import StoreError
from fichead_net.store.tables import TableFiles
from fichead_net.store.unfinished import NOTHING_TO_RESUME
from fichead_net.text import as_text
from fichead_net.threads import post
from fichead_net.wire.limits import MAX_BACKLOG
from fichead_net.wire.messages import Chat, Notice

# Seconds. While a bot thinks, a phone would otherwise take three times as long to sit down.
SWITCH_INTERVAL = 0.001


class Host:
    """A table, from its files and its sockets being opened until they are closed.

    It is also the Controls of the host's front end, for use on that front end's thread.
    """

    _table: HostedTable

    def __init__(
        self,
        hosting: Hosting,
        listeners: Listeners,
        doors: Sequence[Door],
        files: TableFiles | Path,
    ) -> None:
        """`files` are a resumed table's, or for a new one, the data folder to make them in."""
        self.hosting = hosting  # as it opened
        self._listeners = listeners
        self._doors = doors
        self._files = files
        self.lingers = False  # whether to wait, on closing, for players to fetch a game's end
        self._thread: LoopThread | None = None

    @classmethod
    def new(cls, home: Path, hosting: Hosting, doors: Sequence[Door]) -> "Host":
        """Open a new table's sockets. The rest waits for `start`. Raises NetworkError."""
        with ExitStack() as on_failure:
            listeners, hosting = listen(hosting, doors, on_failure)
            on_failure.pop_all()
        return cls(hosting, listeners, doors, home)

    @classmethod
    def resume(cls, folder: Path, changes: Mapping[str, object], doors: Sequence[Door]) -> "Host":
        """Reopen a saved table, with changes to its options. Raises NetworkError or StoreError."""
        files = TableFiles.open(folder)
        if files is None:
            raise StoreError(NOTHING_TO_RESUME)
        with ExitStack() as on_failure:
            on_failure.callback(files.close)
            hosting = files.hosting
            if "bind" not in changes:
                hosting = replace(hosting, bind=_where_to_resume(hosting))
            listeners, hosting = listen(hosting.with_all(changes), doors, on_failure)
            files.update(hosting)
            on_failure.pop_all()
        return cls(hosting, listeners, doors, files)

    @property
    def transcript(self) -> str:
        return str(self._files.transcript.path) if isinstance(self._files, TableFiles) else ""

    def send(self, action: SeatAction | Order) -> None:
        assert self._thread
        self._thread.call(partial(self._table.send, action))

    async def start(self, show: Show) -> Controls:
        """Raises StoreError or Fault."""
        sys.setswitchinterval(SWITCH_INTERVAL)
        self._thread = LoopThread()
        await self._thread.run(self._open(_Mailbox(show).post))
        return self

    async def stop(self) -> None:
        """Raises StoreError if the game could not be left saved."""
        try:
            if self._thread:
                await self._thread.run(self._close())
        finally:
            if self._thread:
                self._thread.stop()
            for sock in self._listeners.values():
                sock.close()
            if isinstance(self._files, TableFiles):
                self._files.close()

    async def _open(self, show: Show) -> None:
        if isinstance(self._files, Path):
            self._files = TableFiles.new(self._files, _with_certificate(self.hosting))
        self._table = HostedTable(self._files, show, self._doors)
        await self._table.listen(self._listeners)

    async def _close(self) -> None:
        if hasattr(self, "_table"):  # it may have failed to open
            if self.lingers:
                await self._table.let_all_collect()
            await self._table.close()


def _with_certificate(hosting: Hosting) -> Hosting:
    if not hosting.online:  # no TLS is needed, but the certificate's hash is the evening's id
        return replace(hosting, certificate=secrets.token_bytes(32))
    pem, certificate = tls.new_certificate()
    return replace(hosting, pem=pem, certificate=certificate)


def _where_to_resume(saved: Hosting) -> str:
    if (bind := still_usable(saved)) is None:
        raise NetworkError(
            f"The table listened only on {as_text(saved.bind)}, which this computer no longer has. "
            "Connect to that network again. Or say where to listen: fichead host --resume "
            "--bind ADDRESS, where 0.0.0.0 means every network."
        )
    return bind


class _Mailbox:
    """Carries Updates from the table's thread to the screen's."""

    def __init__(self, show: Show) -> None:
        self._loop = asyncio.get_running_loop()
        self._show = show
        self._backlog = Backlog(MAX_BACKLOG, most_bytes=0)

    def post(self, update: Update) -> None:
        """Pass an update on. If the screen is far behind, chat and notices are dropped."""
        counted = self._backlog.add(0)
        if counted or not all(isinstance(event, Chat | Notice) for event in update.events):
            post(self._loop, partial(self._deliver, update, counted))

    def _deliver(self, update: Update, counted: bool) -> None:
        if counted:
            self._backlog.take(0)
        try:
            self._show(update)
        except Exception as error:
            self._show(Update(update.view, (explain(error),)))
