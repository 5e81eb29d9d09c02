"""The addresses here are data for mocks. Nothing is sent to them."""

import errno
import socket
from ipaddress import IPv4Interface
from types import SimpleNamespace

import pytest

from fichead_net.net import addresses, discovery, sockets
from fichead_net.net.addresses import Adapter, Address, AddressError, parse_address


def adapters(monkeypatch, *found):
    fake = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, network_prefix=24)])
        for name, ip in found
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: fake)


def test_the_wifi_address_is_offered_first_and_the_others_are_labelled(monkeypatch):
    adapters(
        monkeypatch,
        ("lo", "127.0.0.1"),
        ("tun0", "10.1.20.5"),
        ("docker0", "172.18.0.1"),
        ("wlan0", "192.168.0.3"),
    )
    assert addresses.invitations("", 22222) == [
        ("fichead join 192.168.0.3", "wifi, wlan0"),
        ("fichead join 10.1.20.5", "VPN, tun0"),
        ("fichead join 172.18.0.1", "virtual, docker0"),
    ]
    assert addresses.invitations("10.1.20.5", 5) == [("fichead join 10.1.20.5:5", "VPN, tun0")]


def test_windows_adapters_are_ranked_by_their_descriptions(monkeypatch):
    adapters(
        monkeypatch,
        ("Hyper-V Virtual Ethernet Adapter", "192.168.64.1"),
        ("Intel(R) Wi-Fi 6 AX201", "169.254.3.4"),
        ("Realtek PCIe GbE Family Controller", "10.0.0.8"),
    )
    assert addresses.invitations("", 22222)[0][0] == "fichead join 10.0.0.8"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("192.168.0.3 ", "192.168.0.3:22222"),
        (" 192.168.0.3 : 5000", "192.168.0.3:5000"),
        ("192.168.0.3 5000", "192.168.0.3:5000"),
        ("192.168.0.3 port 5000.", "192.168.0.3:5000"),
        ("192.168.000.010", "192.168.0.10:22222"),
        ("１９２.１６８.０.３：５", "192.168.0.3:5"),
        ("fichead join 192.168.0.3:5", "192.168.0.3:5"),
        ("'http://Laptop.local:5/'", "Laptop.local:5"),
        ("::1", "[::1]:22222"),
        ("[fe80::1%en0]:5", "[fe80::1%en0]:5"),
    ],
)
def test_an_address_may_be_typed_or_pasted_loosely(typed, meant):
    assert str(parse_address(typed)) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "192.168.3",
        "192.168.0.256",
        "a..b",
        "a b c",
        "x" * 300,
        "h:99999",
        "h:0",
        "h:x",
        "\x1b[2J",
    ],
)
def test_a_bad_address_gets_one_clear_line(typed):
    with pytest.raises(AddressError, match=r"is not (an address|a port)") as error:
        parse_address(typed)
    assert str(error.value).isprintable()


@pytest.mark.parametrize(
    ("error", "platform", "words"),
    [
        (ConnectionRefusedError(), "linux", "No table at 192.168.0.3:22222. Check the address"),
        (TimeoutError(), "win32", "firewall may be blocking Fichead, or you may be on guest wifi"),
        (OSError(errno.EHOSTUNREACH, ""), "darwin", "Local Network"),
        (OSError(errno.EHOSTUNREACH, ""), "linux", "on the host's network"),
        (socket.gaierror(), "linux", "No computer called"),
    ],
)
def test_each_way_of_failing_to_connect_has_its_own_advice(error, platform, words):
    assert words in sockets.advice(Address("192.168.0.3"), error, platform)


def test_a_busy_default_port_gives_way_to_the_next_but_one_asked_for_does_not(monkeypatch):
    with sockets.listen("127.0.0.1", 0) as first:
        busy = first.getsockname()[1]
        monkeypatch.setattr(sockets, "DEFAULT_PORT", busy)
        with sockets.listen("127.0.0.1", None) as second:
            assert busy < second.getsockname()[1] < busy + sockets.SPARE_PORTS
        with pytest.raises(sockets.NetworkError, match=f"Port {busy} is in use.*another --port"):
            sockets.listen("127.0.0.1", busy)


def test_discovery_uses_the_interfaces_that_work(monkeypatch):
    class Fake:
        def __init__(self, interfaces):
            if "10.1.20.5" in interfaces:
                raise OSError(errno.ENODEV, "down")
            self.interfaces = interfaces

        def close(self):
            pass

    monkeypatch.setattr("zeroconf.Zeroconf", Fake)
    assert discovery.open_zeroconf(["10.1.20.5", "192.168.0.3"]).interfaces == ["192.168.0.3"]


def test_discovery_that_is_off_or_broken_does_nothing(monkeypatch):
    opened = []

    def broken(addresses):
        opened.append(addresses)
        raise OSError

    adapters(monkeypatch, ("wlan0", "192.168.0.3"), ("tun0", "10.1.20.5"))
    monkeypatch.setattr(discovery, "open_zeroconf", broken)
    for setting, expected in ((" OFF", []), ("on", [["10.1.20.5"]])):
        monkeypatch.setenv("FICHEAD_DISCOVERY", setting)
        announcer = discovery.Announcer("10.1.20.5", 5)
        announcer.announce(discovery.Listing("Ann", 1, False))
        announcer._thread.join()
        assert opened == expected


def test_a_listing_is_untrusted_text_and_gives_the_address_that_we_share():
    info = SimpleNamespace(
        port=5,
        parsed_addresses=lambda: ["172.18.0.1", "192.168.0.3"],
        properties={b"host": b"\x1b[2J\xff" + b"x" * 99, b"free": b"-1", b"password": None},
    )
    address, listing = discovery.read_listing(
        info, [Adapter("wlan0", IPv4Interface("192.168.0.9/24"))]
    )
    assert address == Address("192.168.0.3", 5)
    assert (listing.host, listing.state) == ("^[[2J\ufffd" + "x" * 18, "no seat free")
