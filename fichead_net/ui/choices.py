"""What a user can set out to do, whether by a command or from the start screen."""

from pathlib import Path

from msgspec import Struct

from fichead_net.bots.levels import THINK_MS, Level
from fichead_net.table.timers import PACE
from fichead_net.wire.messages import Terms


class NewTable(Struct, frozen=True):
    online: bool
    name: str | None = None
    bots: int = 0
    level: Level = Level.NORMAL
    terms: Terms = Terms()
    seated: bool = True
    bind: str = ""
    port: int | None = None
    password: str = ""
    pace: float = PACE
    think_ms: int = THINK_MS


class OldTable(Struct, frozen=True):
    """None keeps what was saved."""

    offline_only: bool = False
    folder: Path | None = None  # None for the latest
    bind: str | None = None
    port: int | None = None
    pace: float | None = None
    think_ms: int | None = None


class Joining(Struct, frozen=True):
    address: str
    name: str | None = None
    password: str = ""
    watch: bool = False


class Learning(Struct, frozen=True):
    pace: float = PACE


Choice = NewTable | OldTable | Joining | Learning
