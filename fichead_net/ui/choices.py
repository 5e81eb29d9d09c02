"""What a user can set out to do, whether by a command or from the start screen."""

from pathlib import Path

from msgspec import Struct

from fichead_net.bots.levels import THINK_MS, Level
from fichead_net.table.pacing import PACE
from fichead_net.transcript.entries import DealKind
from fichead_net.wire.messages import Terms

AGAINST_BOTS = Terms(deal=DealKind.OPEN)  # there is no one to hide the cards from


class NewTable(Struct, frozen=True):
    """Open a table: for friends if it is `online`, or else for bots alone."""

    online: bool
    name: str | None = None  # None for the last one used
    bots: int = 0
    level: Level = Level.NORMAL
    terms: Terms = Terms()
    seated: bool = True
    bind: str = ""  # empty for every interface
    port: int | None = None  # None for the default, or the next that is free
    password: str = ""
    ssh: bool = False  # whether to take guests by SSH too
    ssh_port: int | None = None
    pace: float = PACE
    think_ms: int = THINK_MS


class OldTable(Struct, frozen=True):
    """Carry on with a saved table. Each None keeps what was saved."""

    folder: Path
    bind: str | None = None
    port: int | None = None
    pace: float | None = None
    think_ms: int | None = None
    ssh: bool | None = None
    ssh_port: int | None = None
    password: str = ""  # empty keeps what was saved


class Joining(Struct, frozen=True):
    """Sit at someone else's table, or take back a seat there."""

    address: str  # as typed; empty if it has yet to be asked for
    name: str | None = None
    password: str = ""
    watch: bool = False
    queue: bool = True  # if there is no seat now, watch and wait for one


class Learning(Struct, frozen=True):
    """Play the guided hand."""

    pace: float = PACE


Choice = NewTable | OldTable | Joining | Learning
