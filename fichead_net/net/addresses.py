"""Addresses: the ones that people type, and the ones that this machine has."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Interface, IPv6Address, ip_network

from msgspec import Struct

from fichead_net.text import as_text

DEFAULT_PORT = 22222

# What an adapter's name suggests, likeliest first. Nothing portable says which one is in use.
KINDS = [
    ("wifi", r"^wl|wi-?fi|wireless|802\.11|^en0$"),
    ("cable", r"^en|^eth|ethernet|gbe"),
    ("other network", r"^$"),
    ("VPN", r"^u?tun|^tap|^wg|^ppp|^zt|tailscale|vpn|wireguard|zerotier"),
    ("virtual", r"docker|^br-|^bridge|veth|virbr|vmnet|vbox|virtual|vmware|hyper-v|^lx[cd]|wsl"),
]


class AddressError(ValueError):
    """The message is for the user."""


class Address(Struct, frozen=True):
    host: str
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def short(self) -> str:
        """As little as need be typed."""
        return self.host if self.port == DEFAULT_PORT else str(self)


def parse_address(typed: str) -> Address:
    """Takes the host's whole line, a URL, or a port after a space, as well as host:port."""
    text = unicodedata.normalize("NFKC", typed).strip().strip("\"'`<>“”‘’").strip()
    text = re.sub(r"(?i)^.*\bjoin\s+|^[a-z]+://|[/.,;\s]+$", "", text)
    with suppress(ValueError):
        return Address(str(IPv6Address(text)))
    found = re.fullmatch(
        r"(?:\[([\w:.%]+)\]|([\w.-]+))(?:(?:\s*:\s*|\s+(?i:port\s+)?)(\S+))?", text
    )
    host, port = (found[1] or found[2], found[3]) if found else ("", None)
    if re.fullmatch(r"[\d.]+", host):
        # The system would read 192.168.3 as 192.168.0.3, and 010 as 8.
        parts = [int(part) if 0 < len(part) < 4 else 256 for part in host.split(".")]
        host = ".".join(map(str, parts)) if len(parts) == 4 and max(parts) < 256 else ""
    if not host or len(host) > 253 or not all(0 < len(part) < 64 for part in host.split(".")):
        raise AddressError(
            f"“{as_text(typed.strip())[:60]}” is not an address. "
            "Type it as the host's screen shows it, such as 192.168.0.3."
        )
    if port is not None and not (re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 65536):
        raise AddressError(
            f"“{as_text(port)[:20]}” is not a port: those run from 1 to 65535. "
            "Check the address on the host's screen."
        )
    return Address(host, int(port or DEFAULT_PORT))


class Adapter(Struct, frozen=True):
    name: str
    interface: IPv4Interface

    @property
    def ip(self) -> str:
        return str(self.interface.ip)

    @property
    def kind(self) -> int:
        # From the end, since "vEthernet" and "Virtual Ethernet Adapter" are not cables.
        named = (at for at in (4, 3, 0, 1) if re.search(KINDS[at][1], self.name, re.IGNORECASE))
        return next(named, 2)

    @property
    def label(self) -> str:
        return f"{KINDS[self.kind][0]}, {as_text(self.name)}"


def own_adapters() -> list[Adapter]:
    import ifaddr

    with suppress(OSError):
        return likeliest_first(
            Adapter(adapter.nice_name, IPv4Interface(f"{ip.ip}/{ip.network_prefix}"))
            for adapter in ifaddr.get_adapters()
            for ip in adapter.ips
            if isinstance(ip.ip, str)
        )
    return []


def likeliest_first(adapters: Iterable[Adapter]) -> list[Adapter]:
    homely = ip_network("192.168.0.0/16")
    return sorted(
        (adapter for adapter in adapters if not adapter.interface.is_loopback),
        key=lambda one: (one.interface.is_link_local, one.kind, one.interface.ip not in homely),
    )


def invitations(bind: str, port: int) -> list[tuple[str, str]]:
    """What a friend should type, and the network that it works on."""
    adapters = own_adapters()
    if bind in ("", "0.0.0.0", "::"):
        found = [(adapter.ip, adapter.label) for adapter in adapters]
    else:
        local = bind.startswith("127.") or bind in ("::1", "localhost")
        label = next((adapter.label for adapter in adapters if adapter.ip == bind), "this network")
        found = [(bind, "this computer" if local else label)]
    found = found or [("127.0.0.1", "this computer only: no network was found")]
    return [(f"fichead join {Address(host, port).short}", label) for host, label in found]
