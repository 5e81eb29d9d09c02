"""What page.js does, with no browser: polling a table on loopback, and tapping."""

import asyncio
import html
import re
import secrets
from contextlib import suppress

import aiohttp
import markupsafe

from fichead_net.options import Route
from fichead_net.seat.view import Update
from fichead_net.transcript.entries import DealKind
from fichead_net.web.front import PhoneFront
from fichead_net.wire.messages import Terms
from tests.support.driver import Recorder
from tests.support.evening import Watched


def words_in(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def front_showing(view):
    front = PhoneFront("123 456", changed=lambda: None)
    front.model.visit.controls = Recorder()
    front.model.take(Update(view, ()), motion=False)
    return front


class Tab(Watched):
    """One tab. Its text is the words that it shows, and `raw` has every response."""

    def __init__(
        self,
        port,
        token=None,
        password="",
        table_view=False,
        address="127.0.0.1",
        host="127.0.0.1",
        secret="",
        sheet="",
    ):
        super().__init__()
        self.port = port
        self.token = token or secrets.token_hex(16)
        self.password = password
        connector = aiohttp.TCPConnector(local_addr=(address, 0))
        self.session = aiohttp.ClientSession(f"http://{host}:{port}", connector=connector)
        self.drawing = {
            "page": "",
            "sheet": "",
            "turn": "",
            "version": "",
            "screen": "",
            "is_final": False,
            "is_closed": False,
        }
        self.raw = []
        self.sheet = sheet
        self.secret = secret
        self.was_typed = False
        self._table_view = table_view
        self.wake()

    @property
    def text(self):
        return words_in("".join(self.drawing.get(part, "") for part in ("page", "sheet", "talk")))

    @property
    def holding(self):
        return [int(card) for card in re.findall(r'id="held-(\d+)"', self.drawing["page"])]

    def wake(self):
        self._following = asyncio.create_task(self._follow())

    def sleep(self):
        self._following.cancel()

    async def close(self):
        self.sleep()
        await self.session.close()

    async def post(self, path, **body):
        body = {
            "token": self.token,
            "password": self.password,
            "secret": self.secret,
            "was_typed": self.was_typed,
            **body,
        }
        async with self.session.post(path, json=body) as response:
            self.raw.append(await response.read())
            return response, self.raw[-1]

    async def _follow(self):
        while not self.drawing.get("is_final"):
            asked = {"since": self.drawing["version"], "sheet": self.sheet}
            with suppress(aiohttp.ClientError):
                response, _ = await self.post("/poll", **asked, table_view=self._table_view)
                if response.status in (200, 401):
                    self.drawing = await response.json()
                    self._changed.set()
                if response.ok:
                    continue
            await asyncio.sleep(0.05)  # the page's own pause before it tries again

    async def tap(self, do, name="", **more):
        body = {"id": secrets.token_hex(16), "turn": self.drawing["turn"], **more}
        response, _ = await self.post("/tap", do=do, name=name, **body)
        while response.status == 429:  # a game with no pace can be played faster than is allowed
            await asyncio.sleep(0.1)
            response, _ = await self.post("/tap", do=do, name=name, **body)
        assert response.status == 204

    async def choose(self, label):
        """Tap the button that has these words, once there is one."""
        button = rf'<button[^>]*value="([^"]*)"[^>]*>{re.escape(markupsafe.escape(label))}</button>'
        found = await self.until(
            lambda: re.search(button, self.drawing["page"] + self.drawing["sheet"])
        )
        await self.tap("choose", html.unescape(found[1]))

    async def settles(self):
        """Wait until a whole poll has gone by with nothing new to draw."""
        status = 200
        while status == 200:
            response, _ = await self.post("/poll", since=self.drawing["version"])
            status = response.status

    async def answer(self, label, text):
        await self.until(lambda: f">{label}</label>" in self.drawing["page"])
        await self.tap("submit", label, text=text)

    async def sit(self, name="Bob"):
        await self.answer("Your name", name)
        self.code = (await self.shows(r"my code is (\d{3} \d{3})"))[1]
        return self

    async def has_turn(self):
        return await self.until(lambda: self.drawing["turn"])

    async def move(self):
        """Keep every card, or play low. False once the game is over."""
        turn = await self.until(lambda: self.drawing["turn"] or self.drawing["screen"] == "over")
        if turn is True:
            return False
        await self.tap("keep" if "Keep all" in self.text else "lowest")
        await self.until(lambda: self.drawing["turn"] != turn)
        return True

    async def play_out(self):
        while await self.move():
            pass


class Page(Tab):
    """A tab on a table in this process, which closes it afterwards."""

    def __init__(self, table, *arguments, **options):
        super().__init__(table.view.invitation(Route.PHONE).port, *arguments, **options)
        table.pages.append(self)


def hosts_view(table, **options):
    return Page(table, secret=table.view.host.hosting.view_secret, **options)


async def phones_on(evening, **choices):
    return await evening(**{"ssh": False, "phone": True, **choices})


async def in_a_game(evening, bots=1, **terms):
    terms = Terms(**{"seats": bots + 1, "deal": DealKind.OPEN, **terms})
    table = await phones_on(evening, bots=bots, seated=False, terms=terms)
    bob = await Page(table).sit()
    await bob.has_turn()
    return table, bob
