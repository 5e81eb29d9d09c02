"""The addresses here are data for mocks. Nothing is sent to them."""

import pytest

from fichead_net.net import addresses
from fichead_net.net.adapters import can_bind, is_near, own_adapters, with_zones
from fichead_net.net.addresses import AddressError, parse_address
from tests.support.laptops import adapters


def test_the_wifi_address_is_offered_first_and_the_others_are_labelled(monkeypatch):
    adapters(
        monkeypatch,
        ("lo", "127.0.0.1"),
        ("tun0", "10.1.20.5"),
        ("docker0", "172.18.0.1"),
        ("wlan0", "192.168.0.3"),
    )
    assert addresses.invitations("", 22222) == [
        ("192.168.0.3", "wifi, wlan0"),
        ("10.1.20.5", "VPN, tun0"),
        ("172.18.0.1", "virtual, docker0"),
    ]
    assert addresses.invitations("10.1.20.5", 5) == [("10.1.20.5:5", "VPN, tun0")]


def offered(bind=""):
    return [address for address, _ in addresses.invitations(bind, 22222)]


def test_windows_adapters_are_ranked_by_their_descriptions(monkeypatch):
    adapters(
        monkeypatch,
        ("Hyper-V Virtual Ethernet Adapter", "192.168.64.1"),
        ("Intel(R) Wi-Fi 6 AX201", "169.254.3.4"),
        ("Realtek PCIe GbE Family Controller", "10.0.0.8"),
    )
    assert offered() == ["10.0.0.8", "192.168.64.1"]


def test_the_address_that_an_unplugged_adapter_last_had_is_not_offered(monkeypatch):
    wifi = ("Intel(R) Wi-Fi 6 AX201", "192.168.1.7")
    cable = ("Realtek PCIe GbE Family Controller", "10.0.0.8")
    adapters(monkeypatch, wifi, cable, unplugged=["192.168.1.7"])
    assert offered() == ["10.0.0.8"]
    adapters(monkeypatch, wifi, unplugged=["192.168.1.7"])
    assert "no network was found" in addresses.invitations("", 22222)[0][1]


def test_a_self_assigned_address_is_offered_only_when_there_is_no_other(monkeypatch):
    adapters(monkeypatch, ("eth0", "169.254.3.4"))
    assert offered() == ["169.254.3.4"]
    assert addresses.invitations("", 22222)[0][1] == "no router; cable, eth0"


def test_an_address_is_usable_if_a_socket_can_have_it(monkeypatch):
    def refuse(self, address):
        raise OSError(10049, "The requested address is not valid in its context")

    assert can_bind("127.0.0.1")
    monkeypatch.setattr("socket.socket.bind", refuse)
    assert not can_bind("127.0.0.1")


def test_friends_get_a_link_local_address_without_our_zone_and_try_their_own(monkeypatch):
    adapters(
        monkeypatch,
        ("lo", ("::1", 0, 0)),
        ("docker0", ("fe80::d", 0, 2)),
        ("wlan0", ("fe80::a", 0, 7)),
    )
    assert offered("fe80::a%wlan0") == ["fe80::a"]
    assert with_zones(parse_address("fe80::b").host) == ["fe80::b%7", "fe80::b%2"]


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
        ("py -3 scripts/run join 192.168.0.3", "192.168.0.3:22222"),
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


def test_a_prefix_that_windows_does_not_know_makes_no_one_near(monkeypatch):
    adapters(monkeypatch, ("Wi-Fi", "203.0.113.5"), ("Wi-Fi", ("2001:db8::5", 0, 0)), prefix=255)
    assert [one.ip for one in own_adapters()] == ["203.0.113.5"]
    assert not is_near("203.0.113.6")
