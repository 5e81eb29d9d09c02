"""One list of scenarios, typed at the full screen and at plain mode, so that they cannot drift."""

import asyncio
from typing import NamedTuple

import pytest

from fichead_net.lines.asker import LineAsker
from fichead_net.lines.front import LineFront
from fichead_net.lines.plain import PlainVoice
from fichead_net.options import Hosting
from fichead_net.orders import (
    AddBot,
    ChangeOption,
    DropPlayer,
    GiveSeatBack,
    HostOrder,
    HurryUp,
    LiftBar,
    Refuse,
    Remove,
)
from fichead_net.rules.cards import from_codes
from fichead_net.rules.house import HouseRule
from fichead_net.screen.widgets.form import FormPage
from fichead_net.seat.view import NewName, SeatRequest
from fichead_net.transcript.entries import DealKind
from fichead_net.ui import commands
from fichead_net.ui.actions import PlayCards
from fichead_net.ui.flows.start import host_form
from fichead_net.wire.messages import Say
from tests.sim import scenes
from tests.support.driver import Driver, Recorder, Visit, as_told_to
from tests.support.views import bobs_turn, lobby, over, paused, turn


class Scenario(NamedTuple):
    at: object  # gives the view
    typed: str
    sent: list = ()
    says: str = ""
    hosting: bool = True
    answer: tuple = ()  # to the question that it brings: the row's label, and the command


SCENARIOS = [
    Scenario(turn, "7 7", [PlayCards(from_codes("7D 7H"))]),
    Scenario(turn, "low", [PlayCards(from_codes("2C"))]),
    Scenario(turn, "9", says="You have no 9."),
    Scenario(turn, "2 7", says="of one rank"),
    Scenario(bobs_turn, "low", says="It is not your turn."),
    Scenario(turn, "/hand", says="You hold 2, 7 and 7."),
    Scenario(lobby, "/hand", says="The game has not started yet."),
    Scenario(bobs_turn, "/trick", says="The play to beat is"),
    Scenario(turn, "/scores", says="Scores: Bob 0, You 5, Col 15."),
    Scenario(turn, "/table", says="Table mark:"),
    Scenario(turn, "/rules", says="Suits never matter."),
    Scenario(turn, "/help", says="repeat your cards"),
    Scenario(turn, "/hint", says="Hints are off at this table."),
    Scenario(turn, "/review", says="once you are out"),
    Scenario(turn, "/say hello", [Say("hello")]),
    Scenario(turn, "/say", says="Type your words after /say."),
    Scenario(turn, "/banana", says="There is no command /banana."),
    Scenario(over, "/rematch", [HostOrder.START]),
    Scenario(over, "/rematch", [SeatRequest.READY], hosting=False),
    Scenario(lobby, "/ready", [SeatRequest.READY], hosting=False),
    Scenario(turn, "/ready", says="You are still in this game."),
    Scenario(lobby, "/unready", [SeatRequest.UNREADY], hosting=False),
    Scenario(turn, "/refuse Bob", [Refuse("Bob")]),
    Scenario(bobs_turn, "/nudge", [SeatRequest.NUDGE]),
    Scenario(lobby, "/sit", [SeatRequest.SIT]),
    Scenario(lobby, "/agree", [SeatRequest.AGREE]),
    Scenario(lobby, "/stand", [SeatRequest.STAND]),
    Scenario(lobby, "/name Annie", [NewName("Annie")]),
    Scenario(lobby, "/resign", says="You are not in a game."),
    Scenario(
        turn, "/resign", [SeatRequest.RESIGN], "cannot be undone", answer=("Resign ", "/resign")
    ),
    Scenario(
        turn,
        "/call-off",
        [HostOrder.CALL_OFF],
        "cannot be undone",
        answer=("Call it off", "/call-off"),
    ),
    Scenario(
        turn, "/quit", [SeatRequest.GO_HOME], "for now, or for good", False, ("Go home", "/go-home")
    ),
    Scenario(turn, "/go-home", [SeatRequest.GO_HOME], hosting=False),
    Scenario(lobby, "/start", [HostOrder.START]),
    Scenario(lobby, "/start", says="Only the host can do that.", hosting=False),
    Scenario(over, "/lobby", [HostOrder.LOBBY]),
    Scenario(lobby, "/bot Expert", [AddBot("expert")]),
    Scenario(lobby, "/bot clever", says="The levels are easy, normal and expert."),
    Scenario(lobby, "/remove Bob", [Remove("Bob")]),
    Scenario(lobby, "/allow Bob", [LiftBar("Bob")]),
    Scenario(turn, "/admit", [GiveSeatBack()]),
    Scenario(bobs_turn, "/hurry", [HurryUp()]),
    Scenario(bobs_turn, "/go-on", [HostOrder.GO_ON]),
    Scenario(bobs_turn, "/drop Bob", [DropPlayer("Bob")]),
    Scenario(turn, "/deal-only", [SeatRequest.RESIGN, SeatRequest.STAND]),
    Scenario(turn, "/pause", [HostOrder.PAUSE]),
    Scenario(turn, "/unpause", says="The game is not paused."),
    Scenario(paused, "/unpause", [HostOrder.PAUSE]),
    Scenario(lobby, "/phones", [ChangeOption("phone")]),
    Scenario(lobby, "/ssh", [ChangeOption("ssh")]),
    Scenario(lobby, "/wait 90", [ChangeOption("wait_ms", 90_000)]),
    Scenario(lobby, "/blind", [ChangeOption("deal", DealKind.BLIND)]),
    Scenario(lobby, "/open", [ChangeOption("deal", DealKind.OPEN)]),
    Scenario(lobby, "/time 30", [ChangeOption("turn_ms", 30_000)]),
    Scenario(lobby, "/time soon", says="Give a number of seconds"),
    Scenario(lobby, "/hints", [ChangeOption("hints")]),
    Scenario(lobby, "/rule First out", [ChangeOption("rules", (HouseRule.FIRST_OUT,))]),
    Scenario(lobby, "/rule snap", says="The house rules are"),
]


class OnScreen:
    async def begin(self, view, hosting):
        self.visit = await Visit.begin(view, hosting=hosting, size=(80, 100))
        self.sent = self.visit.sent

    async def type(self, line):
        self.visit.press(line, "enter")
        return self.visit.text

    async def answer(self, label, command):
        self.visit.click(label)

    async def end(self):
        self.visit.page.visit.leave()


class Keys:
    """A LineSource that a test types into."""

    def __init__(self):
        self.line = asyncio.get_running_loop().create_future()
        self.taken = asyncio.Event()

    def peek(self):
        return asyncio.shield(self.line)

    def take(self):
        self.line = asyncio.get_running_loop().create_future()
        self.taken.set()

    async def type(self, line):
        self.taken.clear()
        self.line.set_result(line)
        await self.taken.wait()


class InLines:
    async def begin(self, view, hosting):
        self.said, self.keys, controls = [], Keys(), Recorder()
        self.sent = controls.sent
        voice = PlainVoice(bell=False, rematches=True, write=self.said.append)
        self.front = LineFront(voice, self.keys, review=None, asks=True)

        async def start(show):
            show(as_told_to(view, hosting))
            return controls

        self.running = asyncio.create_task(self.front.run(start))

    async def type(self, line):
        await self.keys.type(line)
        return "".join(self.said)

    async def answer(self, label, command):
        assert f"type {command}" in await self.type(command)

    async def end(self):
        self.front.visit.leave()
        await self.running


@pytest.mark.parametrize("front", [OnScreen, InLines])
@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda one: f"{one.typed} at {one.at.__name__}")
async def test_a_line_does_the_same_in_each_front_end(front, scenario):
    person = front()
    await person.begin(scenario.at(), scenario.hosting)
    assert scenario.says in " ".join((await person.type(scenario.typed)).split())
    if scenario.answer:
        assert person.sent == []
        await person.answer(*scenario.answer)
    assert person.sent == list(scenario.sent)
    await person.end()


def test_every_command_is_typed_in_a_scenario():
    typed = {scenario.typed.split()[0] for scenario in SCENARIOS}
    assert {f"/{command.name}" for command in commands.COMMANDS} <= typed


async def test_a_form_gives_the_same_in_each_front_end():
    on_screen = Driver(FormPage(host_form("Ann")))
    on_screen.press("down", "Jo", "down", "sesame", "down", "right", "enter")
    keys = Keys()
    asker = LineAsker(PlainVoice(bell=False, rematches=False, write=[].append), keys)
    in_lines = asyncio.create_task(asker.ask(host_form("Ann")))
    for line in ("name", "Jo", "password", "sesame", "you will", "open"):
        await keys.type(line)
    wanted = Hosting("Jo", seated=False, online=True, password="sesame")
    assert on_screen.outcomes == [await in_lines] == [wanted]


def test_a_turn_time_keeps_the_wait_and_orders_in_quick_succession_all_hold():
    world = scenes.lobby()
    for line in ("/time 30", "/hints", "/rule first-out", "/rule must-cover", "/rule first-out"):
        world.host.order(commands.parse(line))
    world.wait(1)
    terms = world.guests[1].view.room.terms
    assert (terms.turn_ms, terms.wait_budget) == (30_000, 300)
    assert (terms.hints, terms.rules) == (True, (HouseRule.MUST_COVER,))
