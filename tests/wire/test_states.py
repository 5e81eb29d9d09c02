"""The table of states, against the specification and against what really passes."""

import re
from pathlib import Path
from typing import get_args

from fichead_net.seat.view import Wish
from fichead_net.transcript.codec import encode
from fichead_net.wire import messages as wire
from fichead_net.wire.orders import Call, HurryUp
from fichead_net.wire.states import TRANSITIONS
from tests.sim.world import Caller, World

SPECIFICATION = Path(__file__).parents[2] / "protocol" / "wire.md"


def test_the_specification_prints_the_table_that_the_code_uses():
    section = SPECIFICATION.read_text(encoding="utf-8").partition("## States")[2].partition("##")[0]
    printed = {
        (state, kind, after)
        for state, kinds, after in re.findall(r"^\| (\w+) \| (`.*`) \| (\w+) \|$", section, re.M)
        for kind in re.findall("`(.*?)`", kinds)
    }
    assert printed == {
        (state, wire.type_name(kind), after)
        for state, row in TRANSITIONS.items()
        for kind, after in row.items()
    }


def test_every_message_has_a_place_in_it():
    placed = {kind for row in TRANSITIONS.values() for kind in row}
    assert placed | {wire.Goodbye} == {*get_args(wire.Up), *get_args(wire.Down)}


def test_a_guest_that_names_no_features_is_sent_no_extension():
    world = World(2)
    for guest in world.guests:
        guest.strategy = None
    world.until(lambda: any(guest.view.my_turn for guest in world.guests))
    old = Caller(world)
    old.say(encode(wire.Hello(1)), encode(wire.Join("Old", watch=True)))
    world.guests[0].request(Wish.NUDGE)
    world.host.order(HurryUp())
    world.wait(1)
    world.host.order(Call.CALL_OFF)
    world.wait(1)
    assert not any(isinstance(message, wire.Extension) for message in old.heard)
    told = " ".join(message.text for message in old.heard if isinstance(message, wire.Notice))
    assert "nudges" in told
    assert "30 seconds" in told
    assert "called the game off" in old.heard[-1].reason
