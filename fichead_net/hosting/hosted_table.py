"""All that runs at a host's table: the server, the host's own seat and the bots, on one loop."""

import asyncio
import secrets
import socket
from contextlib import suppress

from msgspec.structs import replace

from fichead_net.board.board import Stage
from fichead_net.board.findings import Fault
from fichead_net.board.history import History
from fichead_net.board.verifier import fold
from fichead_net.bots.levels import Level
from fichead_net.hosting.bot_seat import NAMES, BotSeat
from fichead_net.hosting.doors import ServeSsh, SshSwitch
from fichead_net.hosting.server import Server
from fichead_net.net import tls
from fichead_net.net.addresses import Listing
from fichead_net.net.client import Client, Show, explain
from fichead_net.net.discovery import Announcer
from fichead_net.net.sockets import NetworkError
from fichead_net.orders import AddBot, Admit, Order, SwitchSsh
from fichead_net.seat.handshake import Guest
from fichead_net.seat.saved import SavedSeat
from fichead_net.seat.seat import Seat
from fichead_net.seat.view import Event, Exit, Plan, Stopped, Update, View
from fichead_net.store.disk import StoreError, saving
from fichead_net.store.tables import Bot, Hosting, TableFiles
from fichead_net.table.connection import HOME
from fichead_net.table.session import Setup
from fichead_net.table.table import Table
from fichead_net.wire.limits import TIME_TO_COLLECT
from fichead_net.wire.messages import Notice, Room


def next_bot(level: str, bots: tuple[Bot, ...]) -> Bot:
    """With the first name that none of `bots` has."""
    taken = {bot.name for bot in bots}
    return Bot(next(name for name in NAMES if name not in taken), level)


def _recall(table: Table, records: list[bytes]) -> None:
    """The evening can go on without its last game, so a file that has come to harm is skipped."""
    with suppress(Fault):
        history = fold(records)
        if isinstance(history, History) and history.board.stage is Stage.OVER:
            table.recall(history, records)


class HostedTable:
    """The host's own player and bots are seats like any other, and know nothing of the table."""

    def __init__(self, files: TableFiles, show: Show, serve_ssh: ServeSsh) -> None:
        """Raises StoreError or Fault."""
        self._files = files
        self._screen = show
        self._view = View()
        self._seats: list[Client] = []
        self._announcer: Announcer | None = None
        self._switching: asyncio.Task[None] | None = None  # SSH guests, on or off
        self._closing = False

        hosting = files.hosting
        saved, records = files.saved()
        verified = fold(records)
        history = verified if isinstance(verified, History) else None
        setup = Setup(hosting.certificate, hosting.password, hosting.pace)
        now = asyncio.get_running_loop().time()
        table = Table(setup, saved, history, records, secrets.token_bytes, now)
        if saved.roll.last_transcript and not (history and history.board.stage is Stage.OVER):
            _recall(table, files.past_records(saved.roll.last_transcript))
        self._server = Server(table, files, self._fail)
        self.ssh = SshSwitch(files, self._server, serve_ssh, self._tell_of_ssh)

        guest = Guest(hosting.name, hosting.certificate, watch=not hosting.seated, hosts=True)
        self.own = self._sit(guest, "host", self._hear_own, history)
        for bot in hosting.bots:
            self._seat_bot(bot, history)

    @property
    def _hosting(self) -> Hosting:
        return self._files.hosting

    @property
    def _is_game_on(self) -> bool:
        return self._view.board is not None and not self._view.over

    async def listen(self, sock: socket.socket) -> None:
        """Raises StoreError."""
        with saving(self._files.folder):
            context = tls.server_context(self._hosting.pem, self._files.folder)
        self._announcer = Announcer(self._hosting.bind, self._hosting.port)
        await self._server.listen(sock, context)

    def order(self, order: Order) -> None:
        match order:
            case AddBot(level):
                self._add_bot(level)
            case SwitchSsh():
                self._switch_ssh()
            case Admit(name):
                self.ssh.admit(name)
            case _:
                self._server.order(order)

    async def let_all_collect(self) -> None:
        """After a game, wait a little for anyone who has dropped to fetch its end."""
        if self._view.over:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._server.settled.wait(), TIME_TO_COLLECT + 1)

    async def close(self) -> None:
        self._closing = True
        withdrawn = asyncio.get_running_loop().run_in_executor(None, self._withdraw)
        await self._server.close()
        if self._switching:
            await self._switching
        await self.ssh.close("The host has closed the table.")
        for client in self._seats:
            client.closed()  # first, so that even one who is out keeps its seat for a resume
            await client.leave()
        await withdrawn

    def _withdraw(self) -> None:
        if self._announcer:
            self._announcer.stop()

    def _sit(self, guest: Guest, slot: str, show: Show, history: History | None) -> Client:
        store, saved = self._files.seat(slot)
        is_unfinished = history is not None and not history.board.has_ended
        if not (history and is_unfinished and saved.sat and saved.sat.table_id == history.table_id):
            saved = SavedSeat()  # whatever it had is of a game that the table has done with
            history = None
        seat = Seat(guest, saved, history, secrets.token_bytes)
        client = Client(seat, store, self._files.transcript, show)
        self._seats = [*(other for other in self._seats if not other.stopped), client]
        self._server.connect_by_pipe(client, HOME)
        return client

    def _seat_bot(self, bot: Bot, history: History | None) -> None:
        bot_seat = BotSeat(Level(bot.level), self._hosting.think_ms)

        def show(update: Update) -> None:
            bot_seat.show(update)
            for event in update.events:
                if isinstance(event, Stopped) and not self._closing:
                    self._bot_stopped(bot, update.view, event)

        guest = Guest(bot.name, self._hosting.certificate, bot=bot.level)
        bot_seat.controls = self._sit(guest, f"bot{NAMES.index(bot.name)}", show, history)

    def _bot_stopped(self, bot: Bot, view: View, stopped: Stopped) -> None:
        if not view.playing:  # it was removed
            others = tuple(other for other in self._hosting.bots if other != bot)
            self._files.update(replace(self._hosting, bots=others))
        elif stopped.exit is Exit.LOST:
            self._tell(stopped)

    def _add_bot(self, level: str) -> None:
        room = self._view.room
        bots = self._hosting.bots
        if self._is_game_on:
            self._tell(Notice("A bot can be added once this game is over."))
            return
        here = [member for member in room.members if not member.away] if room else []
        if room is None or max(len(here), len(bots)) >= room.terms.capacity:
            self._tell(Notice("There is no seat free for a bot."))
            return
        bot = next_bot(level, bots)
        try:
            self._files.update(replace(self._hosting, bots=(*bots, bot)))
            self._seat_bot(bot, history=None)
        except StoreError as error:
            self._fail(error)

    def _switch_ssh(self) -> None:
        room = self._view.room
        if not self._hosting.online:
            self._tell(Notice("This table is for bots alone. To play with friends, host one."))
        elif self._switching and not self._switching.done():
            self._tell(Notice("SSH guests are still being switched. Give it a moment."))
        elif self.ssh.invitation and self._is_game_on and room and room.ssh:
            self._tell(Notice("That would send the SSH guests away. Wait until the game is over."))
        elif not self._closing:
            self._switching = asyncio.create_task(self._switch_ssh_now())

    async def _switch_ssh_now(self) -> None:
        try:
            await (self.ssh.switch_off() if self.ssh.invitation else self.ssh.switch_on())
        except (NetworkError, StoreError) as error:
            self._tell(Notice(str(error)))

    def _tell_of_ssh(self, *sentences: str) -> None:
        if not self._closing:
            self._show(Update(self._view, tuple(map(Notice, sentences))))

    def _show(self, update: Update) -> None:
        if invitation := self.ssh.invitation:
            update = Update(replace(update.view, ssh_invitation=invitation), update.events)
        self._screen(update)

    def _hear_own(self, update: Update) -> None:
        before = self._view
        view = self._view = update.view
        if self._closing:
            return
        self._show(update)
        if view.connected and (view.name != before.name or view.plan is not before.plan):
            self._remember_own_choices(view)
        if view.room is not before.room and view.room and self._announcer:
            self._announcer.announce(self._listing(view.room))

    def _remember_own_choices(self, view: View) -> None:
        hosting = replace(self._hosting, name=view.name, seated=view.plan is Plan.PLAY)
        if hosting != self._hosting:
            self._files.update(hosting)

    def _listing(self, room: Room) -> Listing:
        people = sum(not member.bot for member in room.members)  # a bot gives way to anyone
        free = 0 if room.game else room.terms.capacity - people
        return Listing(self._hosting.name, free, bool(self._hosting.password))

    def _tell(self, event: Event) -> None:
        self._show(Update(self._view, (event,)))

    def _fail(self, error: Exception) -> None:
        self._tell(explain(error))
