"""A table's mDNS records: writing them, asking for them, and reading the answers."""

from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address
from typing import TypeVar

from zeroconf import (
    DNSAddress,
    DNSCache,
    DNSOutgoing,
    DNSPointer,
    DNSQuestion,
    DNSRecord,
    DNSService,
    DNSText,
    ServiceInfo,
    Zeroconf,
    current_time_millis,
)

from fichead_net.net.adapters import Adapter
from fichead_net.net.addresses import Address, Listing
from fichead_net.rules.game import MAX_PLAYERS
from fichead_net.text import MAX_NAME, as_text

Record = TypeVar("Record", bound=DNSRecord)
SERVICE = "_fichead._tcp.local."
MOST_LISTED = 20
TIME_TO_LIVE = 30  # seconds until a crashed table is unlisted; a live one is asked six times

# DNS's own numbers.
_QUERY = 0

_POINTER = 12
_INTERNET = 1
Nearby = list[tuple[Address, Listing]]


def open_zeroconf(addresses: Sequence[str]) -> Zeroconf:
    """Open zeroconf on each address that works. By itself, it fails if any does not."""
    with suppress(OSError):
        return Zeroconf(interfaces=list(addresses))
    working = []
    for address in addresses:
        with suppress(OSError):
            Zeroconf(interfaces=[address]).close()
            working.append(address)
    return Zeroconf(interfaces=working)


def service_info(name: str, addresses: list[str], port: int, listing: Listing) -> ServiceInfo:
    return ServiceInfo(
        SERVICE,
        f"{name}.{SERVICE}",
        port,
        properties={
            "host": listing.host,
            "free": str(listing.free),
            "password": str(int(listing.password)),
        },
        server=f"{name}.local.",
        host_ttl=TIME_TO_LIVE,
        other_ttl=TIME_TO_LIVE,
        parsed_addresses=addresses,
    )


def ask_for_tables(zeroconf: Zeroconf) -> None:
    """Ask every table for its records, which zeroconf then puts in its cache."""
    query = DNSOutgoing(_QUERY)
    query.add_question(DNSQuestion(SERVICE, _POINTER, _INTERNET))
    zeroconf.send(query)


def tables_in(cache: DNSCache, adapters: Sequence[Adapter]) -> Nearby:
    """The tables that have been heard from lately, in an order that holds still."""
    tables: dict[Address, Listing] = {}
    # Oldest first, so that a table which was resumed replaces what it said before its crash.
    for pointer in _living(cache, SERVICE, DNSPointer):
        with suppress(Exception):  # anything at all may be announced
            if found := read_listing(_describe(cache, pointer.alias), adapters):
                address, listing = found
                tables[address] = listing
    return sorted(tables.items(), key=lambda table: str(table[0]))[:MOST_LISTED]


def _describe(cache: DNSCache, name: str) -> ServiceInfo | None:
    services = _living(cache, name, DNSService)
    texts = _living(cache, name, DNSText)
    if not services or not texts:
        return None
    service = services[-1]
    addresses = sorted(record.address for record in _living(cache, service.server, DNSAddress))
    return ServiceInfo(SERVICE, name, service.port, properties=texts[-1].text, addresses=addresses)


def _living(cache: DNSCache, name: str, kind: type[Record]) -> list[Record]:
    """The records that have not expired. The last is the one that was heard most recently."""
    now = current_time_millis()
    records = [record for record in cache.entries_with_name(name) if isinstance(record, kind)]
    living = [record for record in records if not record.is_expired(now)]
    # Sort by time to live, not age: zeroconf retires a record by remaking it with a second to live.
    return sorted(living, key=lambda record: record.get_remaining_ttl(now))


def read_listing(
    info: ServiceInfo | None, adapters: Sequence[Adapter]
) -> tuple[Address, Listing] | None:
    """A table's address and listing. None if the announcement gives nowhere to connect to."""
    if info is None or not info.port or not info.parsed_addresses():
        return None
    text = {key: (value or b"").decode(errors="replace") for key, value in info.properties.items()}
    counts = {str(count): count for count in range(MAX_PLAYERS + 1)}
    listing = Listing(
        host=as_text(text.get(b"host", ""))[:MAX_NAME],
        free=counts.get(text.get(b"free", ""), 0),
        password=text.get(b"password") == "1",
    )
    return Address(_nearest(info.parsed_addresses(), adapters), info.port), listing


def _nearest(addresses: Sequence[str], adapters: Sequence[Adapter]) -> str:
    """The one of a host's addresses that is on the likeliest network that we share."""
    for adapter in adapters:
        for address in addresses:
            if ip_address(address) in adapter.interface.network:
                return address
    return addresses[0]
