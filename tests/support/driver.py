"""Pages driven in this process: the bytes that a terminal would send go in, and text comes out."""

import asyncio
from collections import deque
from functools import cache, partial

from msgspec.structs import replace
from prompt_toolkit.input.vt100_parser import Vt100Parser

from fichead_net.net.addresses import Listing, parse_address
from fichead_net.options import Hosting
from fichead_net.orders import HostPanel
from fichead_net.rules.cards import from_codes
from fichead_net.screen.asker import review_on
from fichead_net.screen.front import ScreenFront
from fichead_net.screen.toolkit.keyboard import Keyboard
from fichead_net.screen.toolkit.paint import cells
from fichead_net.screen.widgets.form import FormPage
from fichead_net.seat.view import MoveOnTurn, SeatRequest, Update
from fichead_net.store.home import data_folder
from fichead_net.store.settings import Settings, SettingsFile
from fichead_net.ui.actions import PlayCards
from fichead_net.ui.flows.start import StartMenu, join_form
from tests.sim.world import World

KEYS = {
    "enter": "\r",
    "tab": "\t",
    "esc": "\x1b",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "backspace": "\x7f",
    "alt-backspace": "\x1b\x7f",
    "ctrl-c": "\x03",
    "ctrl-u": "\x15",
}


def text_of(lines):
    return ["".join(piece.text for piece in line) for line in lines]


def overflow(page, width, height):
    """What a page paints outside the window. Nothing is clipped first."""
    lines = page.paint(width, height)
    too_wide = [line for line in lines[:height] if cells(line) > width]
    return text_of(too_wide + lines[height:])


class Driver:
    """Any page. `outcomes` has whatever its keys have settled."""

    def __init__(self, page, size=(80, 24)):
        self.page = page
        self.size = size
        self.outcomes = []
        self._keyboard = Keyboard()

    @property
    def text(self):
        return "\n".join(text_of(self.page.paint(*self.size)))

    def press(self, *keys):
        """Each is a name in KEYS, or else the characters to send in one burst."""
        for key in keys:
            burst = deque()
            Vt100Parser(burst.append).feed_and_flush(KEYS.get(key, key))
            while burst:
                if press := self._keyboard.read(burst.popleft(), burst):
                    self._deliver(press)
        return self

    def click(self, words):
        pieces = [piece for line in self.page.paint(*self.size) for piece in line]
        self._deliver(next(one.click for one in pieces if one.click and words in one.text))
        return self

    def _deliver(self, press):
        outcome = self.page.press(press)
        if outcome is not None:
            self.outcomes.append(outcome)


class Recorder:
    """Controls that note each action in `sent`. A move is noted without its turn."""

    transcript = "game.fichead"

    def __init__(self):
        self.sent = []
        self.keys_pressed = 0

    def send(self, action):
        if action is SeatRequest.KEY_PRESSED:
            self.keys_pressed += 1
        else:
            self.sent.append(PlayCards(action.cards) if isinstance(action, MoveOnTurn) else action)


def as_told_to(update, hosting, invitations=()):
    """An update, or a bare view, as the host or a guest is given it."""
    view, events = (update.view, update.events) if isinstance(update, Update) else (update, ())
    panel = HostPanel(Hosting(online=bool(invitations)), tuple(invitations)) if hosting else None
    return Update(replace(view, host=view.host or panel), events)


class Device:
    """A terminal that draws nothing, with settings that are kept nowhere."""

    problem = ""
    draws_codes = True

    def __init__(self):
        self.preferences = self
        self.settings = Settings()

    def save(self, settings):
        self.settings = settings

    async def show(self, page, until):
        return await until

    def redraw(self): ...
    def ring(self): ...
    def set_title(self, title): ...


class Visit(Driver):
    """The full-screen front end. `tell` it updates, press keys, and look at `sent` and `text`."""

    def __init__(self, hosting, invitations, size):
        self.device = Device()
        super().__init__(ScreenFront(self.device, review_on), size)
        self.controls = Recorder()
        self.sent = self.controls.sent
        self._as_told = partial(as_told_to, hosting=hosting, invitations=invitations)
        self._reached = asyncio.Event()
        self._running = asyncio.create_task(self.page.run(self._start))

    async def _start(self, show):
        self._reached.set()
        return self.controls

    @classmethod
    async def begin(cls, *updates, hosting=True, invitations=(), size=(80, 24)):
        visit = cls(hosting, invitations, size)
        await visit._reached.wait()
        return visit.tell(*updates)

    @property
    def has_left(self):
        return self.page.visit.result.done()

    def tell(self, *updates):
        for update in updates:
            self.page.tell(self._as_told(update))
        return self


def start_page(problem=""):
    return FormPage(StartMenu(None, SettingsFile(data_folder())).form(problem))


def join_page(joining, *nearby):
    """Each table that is nearby is an address and its host's name."""
    found = [(parse_address(where), Listing(host, 2, False)) for where, host in nearby]
    return FormPage(join_form(joining, (lambda: found) if nearby else None, ""))


@cache
def game_as_told(*names, seed=4):
    """Every update that the first player is given in one simulated game, from the lobby on."""
    world = World(0, seats=len(names), seed=seed)
    first = world.add(names[0])
    told = first.updates = []
    for name in names[1:]:
        world.add(name)
    world.play_out()
    return told


def view_when(condition):
    views = (update.view for update in game_as_told("Ann", "Bob", "Col"))
    return next(view for view in views if condition(view))


def _is_a_lead(situation):
    return not (situation.exchanging or situation.hand.trick)


def my_lead(holding):
    """A view in which it is my lead, and I hold these cards."""
    view = view_when(
        lambda view: view.my_turn and view.situation.hand.left > 3 and _is_a_lead(view.situation)
    )
    return replace(view, situation=replace(view.situation, holding=from_codes(holding)))
