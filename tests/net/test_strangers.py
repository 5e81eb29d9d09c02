"""Which peers a table with no password takes. scripts/lan.py tries it on real addresses."""

import pytest

from fichead_net.net.adapters import is_near
from tests.support.laptops import adapters

NEAR = ["127.0.0.1", "10.1.2.3", "172.31.0.9", "192.168.7.7", "169.254.3.3", "100.64.0.1"]
NEAR += ["::1", "fd12::3", "fe80::1%eth0"]
FAR = [
    "8.8.8.8",
    "172.32.0.1",
    "100.128.0.1",
    "198.51.100.7",
    "2001:0:5ef5::1",
    "2002:c000::1",
    "?",
]


@pytest.mark.parametrize("address", NEAR + FAR)
def test_local_addresses_are_near_and_the_rest_are_not(monkeypatch, address):
    adapters(monkeypatch)
    assert is_near(address) == (address in NEAR)


def test_a_public_address_is_near_if_it_is_on_one_of_our_own_networks(monkeypatch):
    adapters(monkeypatch, ("eth0", "203.0.113.5"), ("eth0", ("2001:db8::5", 0, 0)))
    peers = ["203.0.113.77", "2001:db8::77", "203.0.114.77", "2a00:db8::77"]
    assert list(map(is_near, peers)) == [True, True, False, False]
