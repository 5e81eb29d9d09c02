"""All that runs at a host's table: the server, the host's own seat and the bots, on one loop."""

import asyncio
import secrets
import socket
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial

from msgspec.structs import replace

from fichead_net.audit.result import GameResult
from fichead_net.board.history import History
from fichead_net.board.verifier import fold
from fichead_net.bots.levels import Level
from fichead_net.career.results import results_of_evening
from fichead_net.hosting import whereabouts
from fichead_net.hosting.bot_seat import BotSeat
from fichead_net.hosting.doors import Door, Doors
from fichead_net.hosting.laptop import StayingAwake
from fichead_net.hosting.league import LeagueKeeper
from fichead_net.hosting.server import Server
from fichead_net.net import tls
from fichead_net.net.addresses import Listing, invitations, own_hosts
from fichead_net.net.client import SAVED_AGAIN, Client, explain
from fichead_net.net.discovery import Announcer
from fichead_net.net.sockets import NetworkError
from fichead_net.options import BOT_NAMES, Bot, Hosting, Route, is_term
from fichead_net.orders import (
    AddBot,
    ChangeOption,
    GiveSeatBack,
    HostOrder,
    HostPanel,
    Order,
    Refuse,
)
from fichead_net.seat.handshake import Guest
from fichead_net.seat.saved import SavedSeat
from fichead_net.seat.seat import Seat
from fichead_net.seat.view import (
    LEFT,
    Connecting,
    Event,
    Exit,
    Plan,
    SeatAction,
    SeatRequest,
    Show,
    Stopped,
    Update,
    View,
    guests_by,
)
from fichead_net.store.disk import StoreError, saving
from fichead_net.store.tables import TableFiles
from fichead_net.table.connection import HOME
from fichead_net.table.table import Table
from fichead_net.wire.limits import TIME_TO_COLLECT
from fichead_net.wire.messages import Notice, Room


def _addresses(hosting: Hosting) -> tuple[tuple[str, str], ...]:
    """What friends should type, and the network on which each address works."""
    if not (hosting.online and hosting.port):
        return ()
    locked = "has a password; " if hosting.password else ""
    return tuple(
        (one, locked + network) for one, network in invitations(hosting.bind, hosting.port)
    )


class HostedTable:
    """Runs the server, the host's own seat and the bots, which are seats like any other."""

    def __init__(self, files: TableFiles, show: Show, doors: Sequence[Door]) -> None:
        """Raises StoreError or Fault."""
        self._files = files
        self._screen = show
        self._view: View = Connecting()
        self._seats: list[Client] = []
        self._announcer: Announcer | None = None
        self._known_doors = {door.route: door for door in doors}
        self._switching: asyncio.Task[None] | None = None  # opens or closes a door
        self._following: asyncio.Task[None] | None = None  # watches for a change of address
        self._awake: StayingAwake | None = None
        self._league: LeagueKeeper | None = None
        self._closing = False

        hosting = files.hosting
        saved, records = files.saved()
        verified = fold(records)
        history = verified if isinstance(verified, History) else None
        self._addresses = _addresses(hosting)
        now = asyncio.get_running_loop().time()
        table = Table(hosting, saved, history, records, secrets.token_bytes, now)
        table.recall(map(files.past_records, saved.roll.past_transcripts))
        self._server = Server(table, files, self._fail)
        self._doors = Doors(files, self._server, self._tell_host, self.send, self._games_so_far)
        has_played = saved.roll.games or history
        self._earlier = results_of_evening(files.home, hosting.certificate) if has_played else []

        guest = Guest(hosting.name, hosting.certificate, watch=not hosting.seated, hosts=True)
        self._own = self._sit(guest, "host", self._hear_own, history)
        for bot in hosting.bots:
            self._seat_bot(bot, history)

    @property
    def _hosting(self) -> Hosting:
        return self._files.hosting

    @property
    def _is_game_on(self) -> bool:
        return self._view.board is not None and not self._view.over

    def _games_so_far(self) -> Sequence[GameResult]:
        """The evening's results so far. Safe from any thread, since a view is never changed."""
        return self._view.account.games or self._earlier

    async def listen(self, listeners: Mapping[Route, socket.socket]) -> None:
        """Start serving each of these sockets. Raises StoreError."""
        for route, sock in listeners.items():
            if route is Route.NETWORK:
                with saving(self._files.folder):
                    self._context = tls.server_context(self._hosting.pem, self._files.folder)
                self._announcer = Announcer(self._hosting.bind, sock.getsockname()[1])
                await self._server.listen(sock, self._context)
            else:
                await self._doors.serve(self._known_doors[route], sock, self._hosting)
                self._tell_host()
        if listeners:
            self._awake = StayingAwake()
            self._league = LeagueKeeper(self._files.home, self._hosting.certificate, self.send)
            self._following = asyncio.create_task(self._follow_the_address())

    def send(self, action: SeatAction | Order) -> None:
        """Pass what the host does to whichever part it is for."""
        match action:
            case _ if isinstance(action, SeatAction):
                self._own.send(action)
            case AddBot(level):
                self._add_bot(level)
            case GiveSeatBack() | Refuse():
                self._doors.decide(action)
            case HostOrder.CLOSE:
                self._tell(LEFT)  # the host's own front end then leaves, which closes the table
            case ChangeOption(field) if not is_term(field):
                self._change_option(action)
            case _:
                self._server.run(partial(self._server.table.order, action))

    async def let_all_collect(self) -> None:
        """After a game, wait a little for anyone who has dropped to fetch its end."""
        if self._view.over:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._server.settled.wait(), TIME_TO_COLLECT + 1)

    async def close(self) -> None:
        self._closing = True
        if self._following:
            self._following.cancel()
        if self._league:
            self._league.stop()
        withdrawn = asyncio.get_running_loop().run_in_executor(None, self._withdraw)
        await self._server.close()
        if self._switching:
            await self._switching
        if self._is_game_on:
            self._doors.restore()
        await self._doors.close()
        for client in self._seats:
            client.closed()  # first, so that even one who is out keeps its seat for a resume
            await client.leave()
        await withdrawn
        self._files.restore()  # since the host is about to be told that the game is saved

    def _withdraw(self) -> None:
        if self._announcer:
            self._announcer.stop()
        if self._awake:
            self._awake.stop()

    async def _follow_the_address(self) -> None:
        while True:
            await asyncio.sleep(whereabouts.LOOK_EVERY)
            bind = await asyncio.to_thread(whereabouts.still_usable, self._hosting)
            if bind is None or (self._switching and not self._switching.done()):
                continue  # the network may yet come back
            try:
                if bind != self._hosting.bind:
                    await self._move_to(bind)
            except (NetworkError, StoreError):
                continue
            addresses = await asyncio.to_thread(_addresses, self._hosting)
            if addresses != self._addresses:
                await self._show_addresses(addresses)

    async def _move_to(self, bind: str) -> None:
        """Listen at the address that has replaced the one that was asked for."""
        with ExitStack() as on_failure:
            hosting = replace(self._hosting, bind=bind)
            listeners, hosting = whereabouts.listen(hosting, self._known_doors.values(), on_failure)
            self._files.update(hosting)
            on_failure.pop_all()
        await self._server.listen(listeners.pop(Route.NETWORK), self._context)
        for route, sock in listeners.items():
            await self._doors.move(route, sock)

    async def _show_addresses(self, addresses: tuple[tuple[str, str], ...]) -> None:
        hosting = self._hosting
        self._addresses = addresses
        self._doors.invite_to(tuple(host for host, _ in own_hosts(hosting.bind)))
        self._tell_host(
            f"This computer's address has changed. Friends now join at {addresses[0][0]}."
        )
        if (old := self._announcer) and hosting.port and self._view.room:
            self._announcer = Announcer(hosting.bind, hosting.port)
            self._announcer.announce(self._listing(self._view.room))
            await asyncio.to_thread(old.stop)

    def _sit(self, guest: Guest, slot: str, show: Show, history: History | None) -> Client:
        store, saved = self._files.seat(slot)
        is_unfinished = history is not None and not history.board.has_ended
        if not (history and is_unfinished and saved.sat and saved.sat.table_id == history.table_id):
            saved = SavedSeat()  # whatever it had is of a game that the table has done with
            history = None
        seat = Seat(guest, saved, history, secrets.token_bytes)
        if guest.hosts:
            seat.recall(self._earlier)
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
        bot_seat.controls = self._sit(guest, f"bot{BOT_NAMES.index(bot.name)}", show, history)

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
        try:
            self._files.update(self._hosting.with_bots(1, level))
            self._seat_bot(self._hosting.bots[-1], history=None)
        except StoreError as error:
            self._fail(error)

    def _change_option(self, order: ChangeOption) -> None:
        changed = order.applied_to(self._hosting)
        if changed == self._hosting:
            return
        if order.field in self._known_doors:
            self._switch(self._known_doors[Route(order.field)])
        elif order.field == "seated":  # it is saved when the seat's own view shows it
            self._own.send(SeatRequest.SIT if changed.seated else SeatRequest.STAND)
        else:
            try:
                self._files.update(changed)
            except StoreError as error:
                self._fail(error)
            self._tell_host()

    def _switch(self, door: Door) -> None:
        room = self._view.room
        has_guests = door.route in self._doors.invitations and room and guests_by(door.route, room)
        if not self._hosting.online:
            self._tell_host("This table is for bots alone. To play with friends, host one.")
        elif self._switching and not self._switching.done():
            self._tell_host("The last switch is still being made. Give it a moment.")
        elif has_guests and self._is_game_on:
            self._tell_host(f"That would send the {door.guests} away. Wait until the game is over.")
        elif not self._closing:
            self._switching = asyncio.create_task(self._switch_now(door))

    async def _switch_now(self, door: Door) -> None:
        try:
            await self._doors.switch(door)
        except (NetworkError, StoreError) as error:
            self._tell_host(str(error))

    def _tell_host(self, *sentences: str) -> None:
        if not self._closing:
            self._show(Update(self._view, tuple(map(Notice, sentences))))

    def _show(self, update: Update) -> None:
        doors = self._doors
        panel = HostPanel(self._hosting, self._addresses, dict(doors.invitations), doors.claims)
        update = Update(replace(update.view, host=panel), update.events)
        self._screen(update)
        doors.show_table(update)

    def _hear_own(self, update: Update) -> None:
        before = self._view
        view = self._view = update.view
        if self._closing:
            return
        if view.connected and (view.name != before.name or view.plan is not before.plan):
            self._remember_own_choices(view)
        if Notice(SAVED_AGAIN) in update.events:
            self._doors.restore()
        self._show(update)
        if self._league and (view.room is not before.room or view.account is not before.account):
            self._league.hear(view)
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
