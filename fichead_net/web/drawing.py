"""Turning the table model into HTML, and waiting until that would come out differently."""

import asyncio
import re
from abc import ABC, abstractmethod
from contextlib import suppress
from hashlib import sha256
from math import inf

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec import Struct

from fichead_net.audit.standings import points_for
from fichead_net.reports import account
from fichead_net.rules import cards
from fichead_net.rules.game import OUT_AT
from fichead_net.seat.view import View
from fichead_net.text import counted, ordinal
from fichead_net.ui import answers, company, league, lengths, narration, readiness
from fichead_net.ui.model import checks, players, results
from fichead_net.ui.model.table import TableModel
from fichead_net.ui.options import terms_in_words
from fichead_net.web import limits, seating
from fichead_net.web.requests import Sheet

SUITS = ("clubs", "diamonds", "hearts", "spades")


class Drawing(Struct, frozen=True):
    """All that a page shows. page.js reads these fields."""

    screen: str  # which template it is
    page: str
    title: str = "Fichead"
    sheet: str = ""
    talk: str = ""
    said: int = 0  # goes up with each typed line that has been taken, so the page can clear it
    code: str = ""  # of my seat, which the page keeps for when the table is out of reach
    turn: str = ""  # an id for the turn, if it is mine
    alerts: int = 0  # goes up with each thing that is worth a buzz
    is_final: bool = False  # whether the page should ask for no more until it is tapped
    is_closed: bool = False  # the table is closing, so the page need not warn of a lost link
    standings: str = ""  # for the page to keep, in case it hears no more
    report: str = ""  # the evening's page, sent with the finale as the table may then be gone
    has_finale: bool = False
    version: str = ""

    def with_standings(self, view: View) -> "Drawing":
        return msgspec.structs.replace(self, standings=" ".join(account.standings(view.account)))


def card_name(card: cards.Card) -> str:
    """
    >>> card_name(cards.from_code("QH"))
    'queen of hearts'
    """
    return f"{narration.spoken([card])} of {SUITS[cards.suit(card)]}"


_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,  # names and chat are whatever was typed
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals |= {
    "OUT_AT": OUT_AT,
    "answers": answers,
    "around_clocks": re.compile(r"(\d+:\d\d)").split,
    "card_name": card_name,
    "cards": cards,
    "checks": checks,
    "company": company,
    "counted": counted,
    "account_words": account,
    "league": league,
    "lengths": lengths,
    "ordinal": ordinal,
    "points_for": points_for,
    "seating": seating,
    "players": players,
    "readiness": readiness,
    "results": results,
    "terms_in_words": terms_in_words,
}


def render(template: str, **values: object) -> str:
    return _templates.get_template(f"{template}.html").render(values)


def screen_for(view: View) -> str:
    if view.board:
        return "over" if view.over else "game"
    return "lobby" if view.room else "joining"


class Followed(ABC):
    """Something that any number of pages follow, each by one long poll after another."""

    def __init__(self) -> None:
        self._changed = asyncio.Event()
        self._drawn_at = -inf

    @property
    @abstractmethod
    def model(self) -> TableModel | None: ...

    @abstractmethod
    def draw(self, sheet: Sheet) -> Drawing: ...

    def changed(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def let_pages_fetch(self) -> None:
        """Give any page that is following a moment to fetch what has just changed."""
        if asyncio.get_running_loop().time() < self._drawn_at + 2 * limits.POLL:
            await asyncio.sleep(limits.TIME_FOR_FAREWELLS)

    async def next_drawing(self, since: str, sheet: Sheet) -> Drawing | None:
        """The drawing, once its version is not `since`. None if it stays so for a whole poll."""
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.POLL):
                while (drawing := await self._drawing(sheet)).version == since:
                    await self._until_it_may_differ()
                return drawing
        return None

    async def _drawing(self, sheet: Sheet) -> Drawing:
        await asyncio.sleep(0)  # a visit that has just begun may have a form to put up
        # After my move, wait briefly for its record, to save the page a second poll.
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.FRAME):
                while self.model and _has_just_moved(self.model.view):
                    await self._changed.wait()
        self._drawn_at = asyncio.get_running_loop().time()
        return _with_version(self.draw(sheet))

    async def _until_it_may_differ(self) -> None:
        due = self.model.next_change if self.model else None
        with suppress(TimeoutError):
            async with asyncio.timeout(None if due is None else max(due, limits.FRAME)):
                await self._changed.wait()


def _has_just_moved(view: View) -> bool:
    return view.board is not None and view.board.is_move_of(view.seat) and not view.my_turn


def _with_version(drawing: Drawing) -> Drawing:
    """Set the version to a hash of the drawing, which stays valid if the host restarts."""
    version = sha256(msgspec.json.encode(drawing)).hexdigest()[:16]
    return msgspec.structs.replace(drawing, version=version)
