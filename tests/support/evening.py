"""A host in this process, and guests who reach it with asyncssh's client, on loopback."""

import asyncio
import re

import asyncssh
import pyte

from fichead_net.cli.visits import DOORS
from fichead_net.hosting.host import Host
from fichead_net.options import Hosting, Route
from fichead_net.store.tables import saved_tables
from fichead_net.transcript.entries import DealKind
from fichead_net.wire.messages import Notice, Terms

PATIENCE = 30  # seconds; only a failing test waits this long
LOCAL = {"online": True, "bind": "127.0.0.1", "port": 0, "ssh_port": 0, "phone_port": 0}


class Watched:
    """Something to wait on, until a condition of it holds."""

    def __init__(self):
        self._changed = asyncio.Event()

    async def until(self, condition):
        try:
            async with asyncio.timeout(PATIENCE):
                while not (found := condition()):
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            raise AssertionError(f"it shows:\n{self.text}") from None
        return found

    async def shows(self, pattern):
        return await self.until(lambda: re.search(pattern, self.text))


class Evening(Watched):
    """The host's own seat. Its text is the notices that it has had."""

    def __init__(self, home):
        super().__init__()
        self.home = home
        self.text = ""
        self.view = None
        self._events = []
        self.host = None
        self._connections = []
        self.pages = []  # of phones

    async def open(self, bots=0, seated=True, terms=None, **choices):
        hosting = Hosting("Ann", seated, terms=terms or Terms(DealKind.OPEN), pace=0, think_ms=0)
        hosting = hosting.with_bots(bots, "easy").with_all({**LOCAL, "ssh": True, **choices})
        await self._start(Host.new(self.home, hosting, DOORS))

    async def resume(self, **changes):
        """The one unfinished table, on loopback and on ports that are free."""
        await self._start(Host.resume(*saved_tables(self.home), LOCAL | changes, DOORS))

    async def _start(self, host):
        self.host = host
        self.controls = await self.host.start(self._hear)
        await self.until(lambda: self.view and self.view.room)

    async def stop(self):
        host, self.host = self.host, None
        if host:
            await host.stop()

    async def close(self):
        for connection in self._connections:
            connection.abort()
        await self.stop()
        for page in self.pages:
            await page.close()

    @property
    def port(self):
        return self.view.invitation(Route.SSH).port

    async def connect(self, name="Bob", **options):
        """It reads none of this computer's own keys or settings, and asks no agent."""
        connection = await asyncssh.connect(
            "127.0.0.1",
            self.port,
            username=name,
            config=None,
            known_hosts=None,
            client_keys=None,
            agent_path=None,
            gss_host=None,
            x509_trusted_certs=None,
            **options,
        )
        self._connections.append(connection)
        return connection

    async def guest(self, name="Bob", password=None, **options):
        connection = await self.connect(name, password=password)
        _, guest = await connection.create_session(SshGuest, encoding=None, **options)
        guest.connection = connection
        if size := options.get("term_size"):
            guest.watch_screen(*size)
        return guest

    async def seated(self, name="Bob", **options):
        guest = await self.guest(name, **options)
        guest.code = (await guest.shows(r"code is (\d{3} \d{3})"))[1]
        return guest

    def heard(self, kind):
        return [event for event in self._events if isinstance(event, kind)]

    async def sees_away(self, name):
        await self.until(lambda: any(m.name == name and m.away for m in self.view.room.members))

    def _hear(self, update):
        self.view = update.view
        self._events += update.events
        self.text += "".join(f"{one.text}\n" for one in update.events if isinstance(one, Notice))
        self._changed.set()


class SshGuest(Watched, asyncssh.SSHClientSession):
    """Its text is all that it was sent, or with a terminal, what that shows."""

    def __init__(self):
        super().__init__()
        self.raw = b""
        self.screen = None
        self.is_closed = False

    @property
    def text(self):
        return "\n".join(self.screen.display) if self.screen else self.raw.decode(errors="replace")

    def watch_screen(self, columns, rows):
        self.screen = pyte.Screen(min(columns, 300), min(rows, 100))
        self._stream = pyte.ByteStream(self.screen)
        self._stream.feed(self.raw)

    def type(self, text):
        self.channel.write(text.encode())

    async def ends(self):
        await self.until(lambda: self.is_closed)
        return self.channel.get_exit_status()

    async def play_out(self):
        """In plain mode: keep every card and play low, until the game is over."""
        answered = 0

        def turns():
            return re.findall(r"Your (turn: swap|turn|lead)", self.text)

        while "Closing mark" not in self.text:
            if len(turns()) > answered:
                answered = len(turns())
                self.type("keep\n" if turns()[-1] == "turn: swap" else "low\n")
            await self.until(lambda n=answered: len(turns()) > n or "Closing mark" in self.text)

    def connection_made(self, chan):
        self.channel = chan

    def data_received(self, data, datatype):
        self.raw += data
        if self.screen:
            self._stream.feed(data)
        self._changed.set()

    def connection_lost(self, exc):
        self.is_closed = True
        self._changed.set()


SCREEN = {"term_type": "xterm-256color", "term_size": (80, 24)}


async def in_a_game(evening, **terms):
    terms = Terms(**{"seats": 2, "deal": DealKind.OPEN, **terms})
    table = await evening(bots=1, seated=False, terms=terms)
    bob = await table.seated()
    await bob.shows("Your turn: swap")
    return table, bob


def holding(guest):
    return next(line for line in guest.text.splitlines() if line.startswith("You hold"))
