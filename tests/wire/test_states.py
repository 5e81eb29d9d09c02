"""The table of states, against the specification and against what really passes."""

import re
from pathlib import Path
from typing import get_args

from fichead_net.wire import messages as wire
from fichead_net.wire.states import TRANSITIONS

SPECIFICATION = Path(__file__).parents[2] / "protocol" / "wire.md"


def test_the_specification_prints_the_table_that_the_code_uses():
    section = SPECIFICATION.read_text(encoding="utf-8").partition("## States")[2].partition("##")[0]
    printed = {
        (state, kind, after)
        for state, kinds, after in re.findall(r"^\| (\w+) \| (`.*`) \| (\w+) \|$", section, re.M)
        for kind in re.findall("`(.*?)`", kinds)
    }
    assert printed == {
        (state, kind.__struct_config__.tag, after)
        for state, row in TRANSITIONS.items()
        for kind, after in row.items()
    }


def test_every_message_has_a_place_in_it():
    placed = {kind for row in TRANSITIONS.values() for kind in row}
    assert placed | {wire.Goodbye} == {*get_args(wire.Up), *get_args(wire.Down)}
