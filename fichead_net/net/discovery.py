"""Announcing tables and finding them, by mDNS.

It all happens in threads of its own, where any failure just means that nothing is found. Anyone
on the network may announce anything, so a listing is only a hint of where to connect.
"""

import logging
import os
import secrets
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import ip_address
from queue import SimpleQueue
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct

from fichead_net.net.adapters import Adapter, own_adapters
from fichead_net.net.addresses import EVERYWHERE, Address
from fichead_net.rules.game import MAX_PLAYERS
from fichead_net.text import MAX_NAME, as_text

if TYPE_CHECKING:  # zeroconf is slow to import, so each thread does that for itself
    from zeroconf import DNSCache, DNSRecord, ServiceInfo, Zeroconf

log = logging.getLogger(__name__)

Record = TypeVar("Record", bound="DNSRecord")

SERVICE = "_fichead._tcp.local."
MOST_LISTED = 20

# In seconds.
TIME_TO_LIVE = 30  # a crashed table leaves the lists after this, and a live one has six tries
LONGEST_BETWEEN_QUESTIONS = 5.0
BETWEEN_LOOKS = 0.25
TIME_TO_SAY_GOODBYE = 0.8

# DNS's own numbers.
_QUERY = 0
_POINTER = 12
_INTERNET = 1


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


Nearby = list[tuple[Address, Listing]]


def is_enabled() -> bool:
    return os.environ.get("FICHEAD_DISCOVERY", "").strip().lower() != "off"


def open_zeroconf(addresses: Sequence[str]) -> "Zeroconf":
    """On every one of these addresses that works. By itself, zeroconf fails if any does not."""
    from zeroconf import Zeroconf

    with suppress(OSError):
        return Zeroconf(interfaces=list(addresses))
    working = []
    for address in addresses:
        with suppress(OSError):
            Zeroconf(interfaces=[address]).close()
            working.append(address)
    return Zeroconf(interfaces=working)


def _in_background(work: Callable[[], None]) -> threading.Thread:
    def guarded() -> None:
        try:
            if is_enabled():
                work()
        except Exception as error:
            log.info("Discovery stopped: %s", type(error).__name__)

    thread = threading.Thread(target=guarded, daemon=True)
    thread.start()
    return thread


class Announcer:
    """Keeps one table announced, from its first listing until `stop`."""

    def __init__(self, bind: str, port: int) -> None:
        self._bind = bind
        self._port = port
        self._name = f"table-{secrets.token_hex(6)}"  # random, so there is no clash to probe for
        self._listings: SimpleQueue[Listing | None] = SimpleQueue()  # None means stop
        self._thread = _in_background(self._run)

    def announce(self, listing: Listing) -> None:
        if self._thread.is_alive():
            self._listings.put(listing)

    def stop(self) -> None:
        self._listings.put(None)
        self._thread.join(TIME_TO_SAY_GOODBYE)

    def _run(self) -> None:
        addresses = [one.ip for one in own_adapters() if self._bind in (*EVERYWHERE, one.ip)]
        if not addresses:
            return
        announced = self._listings.get()
        if announced is None:
            return
        with open_zeroconf(addresses) as zeroconf:
            zeroconf.register_service(self._info(addresses, announced), cooperating_responders=True)
            while latest := self._listings.get():
                # An update takes half a second, so skip any that is already out of date.
                if latest != announced and self._listings.empty():
                    announced = latest
                    zeroconf.update_service(self._info(addresses, announced))

    def _info(self, addresses: list[str], listing: Listing) -> "ServiceInfo":
        from zeroconf import ServiceInfo

        return ServiceInfo(
            SERVICE,
            f"{self._name}.{SERVICE}",
            self._port,
            properties={
                "host": listing.host,
                "free": str(listing.free),
                "password": str(int(listing.password)),
            },
            server=f"{self._name}.local.",
            host_ttl=TIME_TO_LIVE,
            other_ttl=TIME_TO_LIVE,
            parsed_addresses=addresses,
        )


class Finder:
    """Keeps `nearby` up to date until `stop`, by asking now and then and reading the answers.

    zeroconf's own browser will not do. It believes a table's name for 19 minutes, whatever the
    table says, and it reports no change when a count of seats returns to an earlier value.
    """

    def __init__(self) -> None:
        self.nearby: Nearby = []  # replaced whole, so any thread may read it
        self._stop = threading.Event()
        _in_background(self._run)

    def stop(self) -> None:
        self._stop.set()

    def _run(self) -> None:
        adapters = own_adapters()
        if not adapters:
            return
        with open_zeroconf([adapter.ip for adapter in adapters]) as zeroconf:
            ask_at = time.monotonic()
            interval = 1.0
            while not self._stop.is_set():
                if time.monotonic() >= ask_at:
                    _ask_for_tables(zeroconf)
                    ask_at = time.monotonic() + interval
                    interval = min(2 * interval, LONGEST_BETWEEN_QUESTIONS)
                self._stop.wait(BETWEEN_LOOKS)
                self.nearby = tables_in(zeroconf.cache, adapters)


def _ask_for_tables(zeroconf: "Zeroconf") -> None:
    """Every table answers with all its records, which zeroconf puts in its cache."""
    from zeroconf import DNSOutgoing, DNSQuestion

    query = DNSOutgoing(_QUERY)
    query.add_question(DNSQuestion(SERVICE, _POINTER, _INTERNET))
    zeroconf.send(query)


def tables_in(cache: "DNSCache", adapters: Sequence[Adapter]) -> Nearby:
    """The tables that have been heard from lately, in an order that holds still."""
    from zeroconf import DNSPointer

    tables: dict[Address, Listing] = {}
    # Oldest first, so that a table which was resumed replaces what it said before its crash.
    for pointer in _living(cache, SERVICE, DNSPointer):
        with suppress(Exception):  # anything at all may be announced
            if found := read_listing(_describe(cache, pointer.alias), adapters):
                address, listing = found
                tables[address] = listing
    return sorted(tables.items(), key=lambda table: str(table[0]))[:MOST_LISTED]


def _describe(cache: "DNSCache", name: str) -> "ServiceInfo | None":
    from zeroconf import DNSAddress, DNSService, DNSText, ServiceInfo

    services = _living(cache, name, DNSService)
    texts = _living(cache, name, DNSText)
    if not services or not texts:
        return None
    service = services[-1]
    addresses = sorted(record.address for record in _living(cache, service.server, DNSAddress))
    return ServiceInfo(SERVICE, name, service.port, properties=texts[-1].text, addresses=addresses)


def _living(cache: "DNSCache", name: str, kind: type[Record]) -> list[Record]:
    """The records that have not expired. The last is the one that was heard most recently."""
    from zeroconf import current_time_millis

    now = current_time_millis()
    records = [record for record in cache.entries_with_name(name) if isinstance(record, kind)]
    living = [record for record in records if not record.is_expired(now)]
    # Not by when it was made: zeroconf retires a record by making it anew, with a second to live.
    return sorted(living, key=lambda record: record.get_remaining_ttl(now))


def read_listing(
    info: "ServiceInfo | None", adapters: Sequence[Adapter]
) -> tuple[Address, Listing] | None:
    """None for an announcement that gives nowhere to connect to."""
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
    """A host announces all its addresses. The best is on the likeliest network that we share."""
    for adapter in adapters:
        for address in addresses:
            if ip_address(address) in adapter.interface.network:
                return address
    return addresses[0]
