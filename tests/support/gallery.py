"""Every kind of screen that a browser is sent, drawn from simulated games with no server."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import msgspec
from msgspec.structs import replace

from fichead_net.audit.standings import Standing
from fichead_net.hosting.doors import _without_a_seat
from fichead_net.options import Hosting, Route
from fichead_net.orders import HostPanel, Invitation
from fichead_net.rules.cards import from_codes
from fichead_net.rules.tricks import covers
from fichead_net.seat.view import Update
from fichead_net.ui import questions
from fichead_net.ui.actions import LocalAction, Manual
from fichead_net.ui.finale import Finale
from fichead_net.ui.flows.guest_visit import name_form
from fichead_net.web.drawing import Drawing, render
from fichead_net.web.requests import Sheet
from fichead_net.web.screens import HostsView, TableView
from fichead_net.wire.limits import MAX_WATCHERS
from fichead_net.wire.messages import Chat, Notice, Ranking
from tests.support.driver import game_as_told
from tests.support.phones import front_showing

FRIENDS = ("Mòrag", "Calum", "Eilidh", "Alexandra", "Alexander", "Iain")
TWO = FRIENDS[:2]
LONGEST = (*(f"Wilhelmina MacWilliams {one}" for one in "ABC"), "W" * 24, "山田" * 12, "م" * 24)
INVITATION = Invitation(("192.168.100.200",), 22224, "k7mq-2xrd")


def _is_well_on(view):
    """Whether it is my turn, late in a trick, with scores on the board and a choice to make."""
    if not (view.my_turn and view.board.hand.trick and view.board.results):
        return False
    hand = view.board.hand
    can_cover = covers(view.situation.legal_plays()[-1], hand.to_beat)
    return len(hand.trick.plays) >= len(hand.order) / 2 and hand.left > 3 and can_cover


def _moments(names):
    views = [update.view for update in game_as_told(*names)]
    playing = [view for view in views if _is_well_on(view)]
    fullest = max(playing, key=lambda view: (len(view.board.hand.order), len(view.board.closed)))
    lobby = max(
        (one for one in views if one.room and not one.board), key=lambda one: len(one.room.members)
    )
    waiting = (one for one in views if one.board and one.board.hand.trick and one.board.results)
    return {
        "lobby": _in_room(lobby, ready=names[1:3], unready=(names[0], *names[3:])),
        "swap": next(view for view in views if view.my_turn),
        "turn": fullest,
        "waiting": next(
            one for one in waiting if not one.my_turn and one.board.hand.turn != one.seat
        ),
        "last cards": next(one for one in views if one.board and one.board.closed[1:]),
        "over": views[-1],
    }


def _in_room(view, **changes):
    return replace(view, room=replace(view.room, **changes))


def _with_a_crowd(view, names, people):
    """As at the end of a long evening, at which this many people have played."""
    everyone = [*names, *(f"{names[0][:21]} {at}" for at in range(len(names), people))]
    stars = [max(0, 14 - 3 * ((at + 1) // 2)) for at in range(people)]
    standings = [
        Standing(at, one, False, 5, stars[at] // 4, stars[at]) for at, one in enumerate(everyone)
    ]
    league = [
        Ranking(one, 12, 3, 20, 0.7 - at / 100, at % 3 == 1) for at, one in enumerate(everyone)
    ]
    watchers = tuple(everyone[len(names) :])
    view = _in_room(view, league=tuple(league), watchers=watchers, queue=watchers)
    return replace(view, account=replace(view.account, standings=tuple(standings)))


def _phone(view, *events, sheet=Sheet.NONE, question=None, message=False):
    front = front_showing(replace(view, route=Route.PHONE))
    front.model.take(Update(front.model.view, events), motion=False)
    front.model.visit.question = question
    if message:
        front.show_manual(Manual.RULES)
    return front.draw(sheet)


def _holding(view, codes):
    return replace(view, situation=replace(view.situation, holding=from_codes(codes)))


def _phones(names, people):
    at = _moments(names)
    turn = at["turn"]
    over = _with_a_crowd(at["over"], names, people)
    finale = Finale(over.account, over.room.league, is_over=True, on_the_hosts_word=True)
    ended = {"reason": "The host has closed the table.", "has_left": False, "name": names[0]}
    talk = Chat(names[1], "Is it me? No, it is you."), Notice(f"{names[-1]} is back.")
    ten = _in_room(
        _holding(at["swap"], "2C 3C 4D 5H 6S TS TC QH KS AD"),
        terms=replace(turn.room.terms, hints=True),
    )
    return {
        "name": Drawing("form", render("form", form=name_form("", list), can_go_back=False)),
        "password": Drawing("password", render("password", problem="That is not the password.")),
        **{name: _phone(view) for name, view in at.items()},
        "over": _phone(over),
        "trust": _phone(at["lobby"], question=questions.about_trust("123 456", Route.PHONE)),
        "crowded lobby": _phone(_with_a_crowd(at["lobby"], names, people)),
        "talk": _phone(turn, *talk),
        "ten cards": _phone(ten, message=True),
        "fifteen cards": _phone(
            _holding(at["swap"], "2C 3C 4D 5H 6S 7C 8D 9H TS TC JD QH KS AC AD")
        ),
        "leaving": _phone(
            turn, question=questions.before_leaving(replace(turn, route=Route.PHONE))
        ),
        **{sheet.value: _phone(turn, sheet=sheet) for sheet in Sheet if sheet},
        "chat": _phone(turn, *talk),
        "finale": Drawing("ended", render("ended", finale=finale, is_closed=True, **ended)),
    }


async def _televisions(names, people):
    at = _moments(names)
    del at["swap"], at["waiting"]
    at["crowded lobby"] = _with_a_crowd(at["lobby"], names, people)
    at["over"] = at["finale"] = _with_a_crowd(at["over"], names, people)
    drawings = {}
    for name, view in at.items():
        public = _without_a_seat(Update(view, ())).view
        panel = HostPanel(Hosting(online=True, phone=True, seated=False))
        for kind, screen, shown in [
            ("television", TableView(INVITATION), public),
            ("host", HostsView(INVITATION, obey=None), replace(public, host=panel)),
        ]:
            talk = () if name == "turn" else (Chat(names[1], "Good luck, all!"),)
            screen.model.take(Update(shown, talk), motion=False)
            if name == "finale":
                await screen.close("The host has closed the table.")
            drawings[f"{kind} {name}"] = screen.draw(Sheet.NONE)
            if (kind, name) == ("host", "lobby"):
                drawings["host menu"] = screen.draw(Sheet.MENU)
                screen.model.visit.act(LocalAction.LEAVE)
                drawings["host question"] = screen.draw(Sheet.NONE)
    return drawings


@cache
def gallery(names):
    """The phones' drawings and the television's, each by name."""
    people = {TWO: 2, LONGEST: len(names) + MAX_WATCHERS}.get(names, 10)

    async def draw():
        return _phones(names, people), await _televisions(names, people)

    with ThreadPoolExecutor() as pool:  # Playwright has this thread's loop
        return pool.submit(asyncio.run, draw()).result()


class Easel:
    """Shows any drawing in a real page, in place of what its table would send."""

    def __init__(self, handset):
        self.page = handset.page
        self._drawing = Drawing("joining", "")
        self._shown = 0
        self.page.route("**/poll", self._answer)

    def _answer(self, route):
        route.fulfill(body=msgspec.json.encode(self._drawing))

    def show(self, drawing, sheet=""):
        self._shown += 1
        title = f"Picture {self._shown}"
        if self.page.locator("dialog[open]").count():
            self.page.keyboard.press("Escape")
            self.page.wait_for_function("() => history.state === null")
        self._drawing = replace(drawing, is_final=True, title=title)
        self.page.evaluate("async name => (await import('/sheets.js')).show(name)", sheet)
        self.page.wait_for_function("title => document.title === title", arg=title)
        self.page.evaluate("document.fonts.ready")


def sheet_of(name):
    """The sheet that is open in the drawing of this name."""
    word = name.split()[-1]
    return word if word in ("chat", *Sheet) else ""
