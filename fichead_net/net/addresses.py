"""A table's address: as people type it, and as the host should give it to friends."""

import re
import unicodedata
from contextlib import suppress
from ipaddress import IPv6Address

from msgspec import Struct

from fichead_net.net.adapters import own_adapters
from fichead_net.text import as_text

DEFAULT_PORT = 22222
DEFAULT_SSH_PORT = 22223
DEFAULT_PHONE_PORT = 22224
EVERYWHERE = ("", "0.0.0.0", "::")  # the ways to bind to every address at once

_QUOTES = "\"'`<>“”‘’"
_SURROUNDINGS = re.compile(
    r"""
      ^.*\bjoin\s+    # the rest of a command
    | ^[a-z]+://      # a URL's scheme
    | [/.,;\s]+$      # a URL's slash, or the end of a sentence
    """,
    re.VERBOSE | re.IGNORECASE,
)
_HOST_AND_PORT = re.compile(
    r"""
    (?: \[ (?P<bracketed> [\w:.%]+ ) \] | (?P<bare> [\w.-]+ ) )
    (?: (?: \s*:\s* | \s+ (?:port\s+)? ) (?P<port> \S+ ) )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
# DNS allows no more than these.
_LONGEST_NAME = 253
_LONGEST_LABEL = 63


class AddressError(ValueError):
    """What was typed is no address. The message is for the user."""


class Address(Struct, frozen=True):
    """Where a table is. The host is a name, or an IPv4 or IPv6 address."""

    host: str
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        if ":" in self.host:
            return f"[{self.host}]:{self.port}"
        return f"{self.host}:{self.port}"

    @property
    def short(self) -> str:
        """The address with as little as need be typed."""
        return self.host if self.port == DEFAULT_PORT else str(self)


def parse_address(typed: str) -> Address:
    """Read an address: host:port, a whole command, a URL, or a port after a space.

    >>> parse_address("scripts/run join 192.168.000.003 port 5000.")
    Address(host='192.168.0.3', port=5000)
    """
    text = unicodedata.normalize("NFKC", typed)  # an IME types full-width digits
    text = text.strip().strip(_QUOTES).strip()
    text = _SURROUNDINGS.sub("", text)
    with suppress(ValueError):  # bare IPv6 first, or its last group would be taken for a port
        return Address(str(IPv6Address(text)))

    found = _HOST_AND_PORT.fullmatch(text)
    host = _tidy_host(found["bracketed"] or found["bare"]) if found else None
    if found is None or host is None:
        raise AddressError(
            f"“{as_text(typed.strip())[:60]}” is not an address. "
            "Type it as the host's screen shows it, such as 192.168.0.3."
        )
    if found["port"] is None:
        return Address(host)
    return Address(host, _parse_port(found["port"]))


def _tidy_host(host: str) -> str | None:
    """A host's name or address, tidied. None if no computer could be called that."""
    labels = host.split(".")
    if len(host) > _LONGEST_NAME or not all(0 < len(label) <= _LONGEST_LABEL for label in labels):
        return None
    if not all(label.isdecimal() for label in labels):
        return host
    # Left to itself, the system would read 192.168.3 as 192.168.0.3, and 010 as 8.
    if len(labels) == 4 and all(len(label) <= 3 and int(label) <= 255 for label in labels):
        return ".".join(str(int(label)) for label in labels)
    return None


def _parse_port(typed: str) -> int:
    if re.fullmatch("[0-9]{1,5}", typed) and 1 <= int(typed) <= 65535:
        return int(typed)
    raise AddressError(
        f"“{as_text(typed)[:20]}” is not a port: those run from 1 to 65535. "
        "Check the address on the host's screen."
    )


def is_loopback(bind: str) -> bool:
    return bind.startswith("127.") or bind.lower() in ("::1", "localhost")


def invitations(bind: str, port: int) -> list[tuple[str, str]]:
    """Each address that a friend might type, with the network that it works on, likeliest first.

    It is no whole command, since a friend may start Fichead as `fichead`, `scripts/run` or
    `py -3 scripts/run`, whichever way the host did.
    """
    return [(Address(host, port).short, network) for host, network in own_hosts(bind)]


def own_hosts(bind: str) -> list[tuple[str, str]]:
    """Each address at which a listener on `bind` is reached, with its network, likeliest first."""
    return _every_host() if bind in EVERYWHERE else [_bound_host(bind)]


def _every_host() -> list[tuple[str, str]]:
    adapters = own_adapters()
    routed = [adapter for adapter in adapters if not adapter.is_self_assigned]
    hosts = [(adapter.ip, adapter.label) for adapter in routed or adapters]
    return hosts or [("127.0.0.1", "this computer only: no network was found")]


def _bound_host(bind: str) -> tuple[str, str]:
    if is_loopback(bind):
        return bind, "this computer"
    host, _, _zone = bind.partition("%")  # a zone names our adapter, not a friend's
    labels = {adapter.ip: adapter.label for adapter in own_adapters()}
    return host, labels.get(host, "this network")


class Listing(Struct, frozen=True):
    """What a table says of itself: its host's name, its free seats, and if it has a password."""

    host: str
    free: int
    password: bool

    @property
    def state(self) -> str:
        """
        >>> Listing("Ann", free=1, password=True).state
        '1 seat free, password'
        """
        few = {0: "no seat free", 1: "1 seat free"}
        seats = few.get(self.free, f"{self.free} seats free")
        return f"{seats}, password" if self.password else seats
