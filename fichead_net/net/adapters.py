"""This computer's network adapters, and which of them friends are likeliest to reach.

Nothing portable says which adapter is in use, and finding out by connecting somewhere would need
the internet. So they are ranked by what their names and addresses suggest.
"""

import re
import socket
from collections.abc import Iterator
from enum import Enum
from ipaddress import IPv4Interface, IPv6Address, IPv6Interface, ip_address, ip_network
from typing import TYPE_CHECKING

from msgspec import Struct

from fichead_net.text import as_text

if TYPE_CHECKING:
    import ifaddr

_HOME_NETWORKS = ip_network("192.168.0.0/16")  # what most home routers hand out
# Loopback, private, link-local and shared. Python's `is_private` also takes tunnels such as Teredo.
_LOCAL_NETWORKS = [
    *map(ip_network, ["127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"]),
    *map(ip_network, ["169.254.0.0/16", "100.64.0.0/10", "::1/128", "fc00::/7", "fe80::/10"]),
]


class AdapterKind(Enum):
    """A kind of network adapter, likeliest first. The values are shown to the host."""

    WIFI = "wifi"
    CABLE = "cable"
    OTHER = "other network"
    VPN = "VPN"
    VIRTUAL = "virtual"


# The first match counts, since "vEthernet" and "Virtual Ethernet Adapter" are not cables.
_NAMES = {
    AdapterKind.VIRTUAL: r"docker|^br-|^bridge|veth|virbr|vmnet|vbox|virtual|"
    r"vmware|hyper-v|^lx[cd]|wsl",
    AdapterKind.VPN: r"^u?tun|^tap|^wg|^ppp|^zt|tailscale|vpn|wireguard|zerotier",
    AdapterKind.WIFI: r"^wl|wi-?fi|wireless|802\.11|^en0$",
    AdapterKind.CABLE: r"^en|^eth|ethernet|gbe",
}


def kind_of(name: str) -> AdapterKind:
    """
    >>> kind_of("wlp3s0"), kind_of("Hyper-V Virtual Ethernet Adapter")
    (<AdapterKind.WIFI: 'wifi'>, <AdapterKind.VIRTUAL: 'virtual'>)
    """
    for kind, pattern in _NAMES.items():
        if re.search(pattern, name, re.IGNORECASE):
            return kind
    return AdapterKind.OTHER


class Adapter(Struct, frozen=True):
    """One IPv4 address of this computer, and the name of the adapter that has it."""

    name: str
    interface: IPv4Interface

    @property
    def ip(self) -> str:
        return str(self.interface.ip)

    @property
    def is_self_assigned(self) -> bool:
        """Whether it took an address in 169.254, having no router. That suits a direct cable."""
        return self.interface.is_link_local

    @property
    def label(self) -> str:
        label = f"{kind_of(self.name).value}, {as_text(self.name)}"
        return f"no router; {label}" if self.is_self_assigned else label


def own_adapters() -> list[Adapter]:
    """The adapters that are connected, likeliest first. Loopback is left out."""
    adapters = [Adapter(name, one) for name, one in _interfaces() if isinstance(one, IPv4Interface)]
    usable = [one for one in adapters if not one.interface.is_loopback and can_bind(one.ip)]
    return sorted(usable, key=_unlikeliness)


def is_local(address: str) -> bool:
    """Whether no one on the internet could have this address.

    >>> [is_local(one) for one in ("100.64.0.1", "fe80::1%en0", "8.8.8.8", "2001::1", "?")]
    [True, True, False, False, False]
    """
    try:
        return any(ip_address(address) in network for network in _LOCAL_NETWORKS)
    except ValueError:
        return False


def is_near(address: str) -> bool:
    """Whether a peer's address is local, or on the network of one of this computer's adapters."""
    try:
        peer = ip_address(address)
    except ValueError:  # the connection was reset before it could be asked
        return False
    return is_local(address) or any(peer in one.network for _, one in _interfaces())


def adapter_with(address: str) -> str:
    """The name of the adapter that has this address. Empty if none has."""
    bare, _, _zone = address.partition("%")
    return next((name for name, one in _interfaces() if str(one.ip) == bare), "")


def successor(address: str, adapter: str) -> str | None:
    """The adapter's new address in place of a lost one. Never a public one for a local one."""
    for name, one in _interfaces():
        ip = str(one.ip)
        is_alike = name == adapter and (":" in ip) == (":" in address)
        is_wider = is_local(address) and not is_local(ip)
        if is_alike and not (is_wider or one.is_link_local) and can_bind(ip):
            return ip
    return None


def can_bind(host: str) -> bool:
    """Whether a socket can have this address. Windows also lists unplugged adapters' addresses."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.socket(family) as probe:
            # It neither listens nor sends, so no firewall asks about it.
            probe.bind(socket.getaddrinfo(host, 0, family)[0][4])
    except (OSError, UnicodeError):
        return False
    return True


def with_zones(host: str) -> list[str]:
    """What to try for `host`. It is `host` alone, unless that is link-local IPv6 with no zone.

    Such an address means nothing until an adapter is named after it, as in fe80::1%3. Each
    computer numbers its own adapters, so a host cannot tell a friend which to type.

    >>> with_zones("fe80::1%en0"), with_zones("laptop.local")
    (['fe80::1%en0'], ['laptop.local'])
    """
    try:
        address = IPv6Address(host)
    except ValueError:
        return [host]
    if address.scope_id or not address.is_link_local:
        return [host]
    likeliest_first = sorted(_listed(), key=lambda listed: _rank(listed.nice_name))
    zones = [ip.ip[2] for one in likeliest_first for ip in one.ips if isinstance(ip.ip, tuple)]
    return [f"{host}%{zone}" for zone in dict.fromkeys(zones) if zone] or [host]


def _interfaces() -> Iterator[tuple[str, IPv4Interface | IPv6Interface]]:
    """Every address of this computer, with the name of its adapter."""
    for listed in _listed():
        for ip in listed.ips:
            # Windows gives 255 for a prefix that it does not know. That counts as no network.
            if isinstance(ip.ip, str):
                yield listed.nice_name, IPv4Interface(f"{ip.ip}/{min(ip.network_prefix, 32)}")
            else:  # with its flow and its zone
                yield listed.nice_name, IPv6Interface(f"{ip.ip[0]}/{min(ip.network_prefix, 128)}")


def _listed() -> "list[ifaddr.Adapter]":
    import ifaddr  # slow to import, and a game against bots never needs it

    try:
        return list(ifaddr.get_adapters())
    except OSError:
        return []


def _rank(name: str) -> int:
    return list(AdapterKind).index(kind_of(name))


def _unlikeliness(adapter: Adapter) -> tuple[bool, int, bool]:
    is_unlike_home = adapter.interface.ip not in _HOME_NETWORKS
    return adapter.is_self_assigned, _rank(adapter.name), is_unlike_home
