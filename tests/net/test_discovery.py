"""The addresses here are data for mocks. Nothing is sent. scripts/lan.py tries real mDNS."""

import errno
import socket
from ipaddress import IPv4Interface
from types import SimpleNamespace

import pytest
from zeroconf import DNSAddress, DNSCache, DNSPointer, DNSService, DNSText, current_time_millis

from fichead_net.net import discovery, mdns
from fichead_net.net.adapters import Adapter
from fichead_net.net.addresses import Address, Listing
from fichead_net.net.mdns import SERVICE, TIME_TO_LIVE
from tests.support.laptops import adapters

WIFI = [Adapter("wlan0", IPv4Interface("192.168.0.9/24"))]
A, PTR, TXT, SRV, IN = 1, 12, 16, 33, 1


def hear(cache, table, *, ago, free=5, port=5, lives=TIME_TO_LIVE):
    """Store one announcement as zeroconf does, with its 19 minutes for the pointer."""
    name = f"{table}.{SERVICE}"
    server = f"{table}.local."
    when = current_time_millis() - 1000 * ago
    text = b"\x08host=Ann\x06free=%d" % free
    cache.async_add_records(
        [
            DNSPointer(SERVICE, PTR, IN, 1125, name, when),
            DNSService(name, SRV, IN, TIME_TO_LIVE, 0, 0, port, server, when),
            DNSText(name, TXT, IN, lives, text, when),
            DNSAddress(server, A, IN, TIME_TO_LIVE, socket.inet_aton("192.168.0.3"), created=when),
        ]
    )


def listed(cache):
    return [(address.port, listing.free) for address, listing in mdns.tables_in(cache, WIFI)]


def test_a_table_that_has_gone_silent_leaves_the_list():
    cache = DNSCache()
    hear(cache, "crashed", ago=TIME_TO_LIVE + 1, port=5)
    hear(cache, "alive", ago=TIME_TO_LIVE - 10, port=6)
    assert listed(cache) == [(6, 5)]


@pytest.mark.parametrize("retired", [False, True])
def test_the_count_of_seats_may_go_back_to_what_it_was(retired):
    cache = DNSCache()
    hear(cache, "table", ago=9, free=5)
    hear(cache, "table", ago=6, free=4)
    assert listed(cache) == [(5, 4)]
    hear(cache, "table", ago=3, free=5)
    if retired:
        hear(cache, "table", ago=0, free=4, lives=1)
    assert listed(cache) == [(5, 5)]


def test_a_resumed_table_is_listed_once_as_it_is_now():
    cache = DNSCache()
    hear(cache, "after", ago=1, free=0)
    hear(cache, "before", ago=10, free=3)
    assert listed(cache) == [(5, 0)]


def test_the_list_is_bounded():
    cache = DNSCache()
    for port in range(1, 50):
        hear(cache, f"table-{port}", ago=0, port=port)
    assert len(listed(cache)) == mdns.MOST_LISTED


def test_discovery_uses_the_interfaces_that_work(monkeypatch):
    class Fake:
        def __init__(self, interfaces):
            if "10.1.20.5" in interfaces:
                raise OSError(errno.ENODEV, "down")
            self.interfaces = interfaces

        def close(self):
            pass

    monkeypatch.setattr("fichead_net.net.mdns.Zeroconf", Fake)
    assert mdns.open_zeroconf(["10.1.20.5", "192.168.0.3"]).interfaces == ["192.168.0.3"]


@pytest.mark.parametrize(("setting", "expected"), [(" OFF", []), ("on", [["10.1.20.5"]])])
def test_discovery_that_is_off_or_broken_does_nothing(monkeypatch, setting, expected):
    opened = []

    def broken(addresses):
        opened.append(addresses)
        raise OSError

    adapters(monkeypatch, ("wlan0", "192.168.0.3"), ("tun0", "10.1.20.5"))
    monkeypatch.setattr(mdns, "open_zeroconf", broken)
    monkeypatch.setenv("FICHEAD_DISCOVERY", setting)
    announcer = discovery.Announcer("10.1.20.5", 5)
    announcer.announce(Listing("Ann", 1, False))
    announcer._thread.join()
    assert opened == expected


def test_a_listing_is_untrusted_text_and_gives_the_address_that_we_share():
    info = SimpleNamespace(
        port=5,
        parsed_addresses=lambda: ["172.18.0.1", "192.168.0.3"],
        properties={b"host": b"\x1b[2J\xff" + b"x" * 99, b"free": b"-1", b"password": None},
    )
    address, listing = mdns.read_listing(info, WIFI)
    assert address == Address("192.168.0.3", 5)
    assert (listing.host, listing.state) == ("^[[2J\ufffd" + "x" * 18, "no seat free")
