"""All that a host chooses about a table, as one value. ui/options.py says how each is chosen."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.bots.levels import THINK_MS
from fichead_net.rules.house import HouseRule
from fichead_net.transcript.codec import Hash
from fichead_net.wire.messages import Terms

PACE = 0.8  # seconds; the unit of the pauses that let people follow the play
BOT_NAMES = ["Calum", "Eilidh", "Ruairidh", "Sìne", "Tormod", "Catrìona"]


class Route(StrEnum):
    """How a person's seat reaches the table."""

    NETWORK = "network"  # from a program on their own computer
    HOME = "home"  # the host's own player, and the bots
    SSH = "ssh"
    PHONE = "phone"

    @property
    def is_run_by_host(self) -> bool:
        """Whether the host's computer runs the seat for someone else."""
        return self not in (Route.NETWORK, Route.HOME)


class Bot(Struct, frozen=True):
    """One of the host's bots."""

    name: str
    level: str


class Hosting(Struct, frozen=True):
    """The host's options, and the table's certificate and secrets. Saved whole, for a resume.

    An option that the table or its guests need is a field of `terms`. A new field needs a default.
    """

    name: str = ""  # empty for the last one used
    seated: bool = True
    bots: tuple[Bot, ...] = ()
    terms: Terms = Terms()
    pace: float = PACE
    think_ms: int = THINK_MS
    online: bool = False  # if not, it is for bots alone
    bind: str = ""  # empty for every interface
    port: int | None = None  # None for the usual one, or the next that is free
    password: str = ""
    ssh: bool = False  # whether guests are taken by SSH
    ssh_port: int | None = None
    phone: bool = False  # and by browser
    phone_port: int | None = None
    party: bool = False  # whether the host's view is opened in this computer's browser

    # These are filled in as the table opens.
    certificate: Hash = b""  # its hash
    pem: bytes = b""  # the certificate and its key
    adapter: str = ""  # the network adapter that had `bind`, to find its new address later
    opened: str = ""  # when, in ISO 8601; empty in the oldest files
    ssh_password: str = ""  # made up for SSH guests, at a table that has a password
    phone_password: str = ""  # and another for phones
    view_secret: str = ""  # in the address of the host's view

    def __repr__(self) -> str:
        return "Hosting(<private>)"

    def get(self, field: str) -> object:
        """The value of a field, whether it is here or in the terms."""
        return getattr(self.terms if is_term(field) else self, field)

    def changed(self, field: str, value: object) -> "Hosting":
        """A copy with a new value in one field. Each house rule given is toggled on or off.

        >>> Hosting().changed("turn_ms", 5000).terms.turn_ms
        5000
        """
        if field == "rules" and isinstance(value, tuple):
            value = tuple(one for one in HouseRule if (one in value) != (one in self.terms.rules))
        if is_term(field):
            return replace(self, terms=replace(self.terms, **{field: value}))
        return replace(self, **{field: value})

    def with_all(self, changes: Mapping[str, object]) -> "Hosting":
        hosting = self
        for field, value in changes.items():
            hosting = hosting.changed(field, value)
        return hosting

    def with_bots(self, count: int, level: str) -> "Hosting":
        """A copy with more bots, which take the first names that are free."""
        taken = {bot.name for bot in self.bots}
        names = [name for name in BOT_NAMES if name not in taken][:count]
        return replace(self, bots=(*self.bots, *(Bot(name, level) for name in names)))


def is_term(field: str) -> bool:
    return field in Terms.__struct_fields__
