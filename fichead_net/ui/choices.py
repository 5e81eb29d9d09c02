"""What a user can set out to do, whether by a command or from the start menu."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from fichead_net.options import PACE, Hosting
from fichead_net.transcript.entries import DealKind
from fichead_net.wire.messages import Namesake, Terms

AGAINST_BOTS = Hosting(terms=Terms(deal=DealKind.OPEN))  # there is no one to hide the cards from
WITH_FRIENDS = Hosting(online=True)
# Named "The host", so that the host can join by phone under their own name.
PARTY = Hosting("The host", seated=False, online=True, phone=True, party=True)


class Resuming(Struct, frozen=True):
    """Carry on with a saved table."""

    folder: Path
    changes: Mapping[str, object] = {}  # to its saved options, by field


class Joining(Struct, frozen=True):
    """Sit at someone else's table, or take back a seat there."""

    address: str  # as typed; empty if it has yet to be asked for
    name: str = ""  # empty for the last one used
    password: str = ""
    watch: bool = False
    queue: bool = True  # if there is no seat now, watch and wait for one
    asks: bool = False  # whether a person is there, to be asked about an open deal
    namesake: Namesake = Namesake.SAME


class Learning(Struct, frozen=True):
    """Play the guided hand."""

    pace: float = PACE


Choice = Hosting | Resuming | Joining | Learning
"""A Hosting means: open a new table with those options."""
