"""Announcing tables and finding them, by mDNS.

It all happens in threads of its own, where any failure just means that nothing is found.
"""

import logging
import os
import secrets
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import ip_address
from queue import SimpleQueue
from typing import TYPE_CHECKING

from msgspec import Struct

from fichead_net.net.addresses import Adapter, Address, own_adapters
from fichead_net.rules.game import MAX_PLAYERS
from fichead_net.text import MAX_NAME, as_text

if TYPE_CHECKING:
    from zeroconf import ServiceInfo, Zeroconf

log = logging.getLogger(__name__)

SERVICE = "_fichead._tcp.local."
TIME_TO_LIVE = 30  # seconds, so that a crashed table soon leaves the lists
MOST_LISTED = 20


class Listing(Struct, frozen=True):
    host: str
    free: int
    password: bool

    @property
    def state(self) -> str:
        seats = f"{self.free} seat{'s' * (self.free > 1)} free" if self.free else "no seat free"
        return seats + ", password" * self.password


Nearby = list[tuple[Address, Listing]]


def is_enabled() -> bool:
    return os.environ.get("FICHEAD_DISCOVERY", "").strip().lower() != "off"


def open_zeroconf(addresses: Sequence[str]) -> "Zeroconf":
    """On every one of these addresses that works."""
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
    def __init__(self, bind: str, port: int) -> None:
        self._bind, self._port = bind, port
        self._news: SimpleQueue[Listing | None] = SimpleQueue()
        self._thread = _in_background(self._run)

    def announce(self, listing: Listing) -> None:
        if self._thread.is_alive():
            self._news.put(listing)

    def stop(self) -> None:
        self._news.put(None)
        self._thread.join(timeout=0.8)

    def _run(self) -> None:
        everywhere = self._bind in ("", "0.0.0.0", "::")
        addresses = [one.ip for one in own_adapters() if everywhere or one.ip == self._bind]
        if not addresses or not (listing := self._news.get()):
            return
        name = f"table-{secrets.token_hex(6)}"  # random, so there is no clash to probe for
        with open_zeroconf(addresses) as zeroconf:
            info = self._info(name, addresses, listing)
            zeroconf.register_service(info, cooperating_responders=True)
            while latest := self._news.get():
                if latest != listing and self._news.empty():
                    listing = latest
                    zeroconf.update_service(self._info(name, addresses, listing))

    def _info(self, name: str, addresses: list[str], listing: Listing) -> "ServiceInfo":
        from zeroconf import ServiceInfo

        return ServiceInfo(
            SERVICE,
            f"{name}.{SERVICE}",
            self._port,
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


class Finder:
    def __init__(self) -> None:
        self.nearby: Nearby = []  # replaced whole, so any thread may read it
        self._found: dict[str, tuple[Address, Listing]] = {}
        self._stop = threading.Event()
        _in_background(self._run)

    def stop(self) -> None:
        self._stop.set()

    def _run(self) -> None:
        from zeroconf import ServiceBrowser, ServiceStateChange

        adapters = own_adapters()

        def changed(
            zeroconf: "Zeroconf", service_type: str, name: str, state_change: ServiceStateChange
        ) -> None:
            found = None
            if state_change is not ServiceStateChange.Removed:
                with suppress(Exception):  # anything at all may be announced
                    found = read_listing(zeroconf.get_service_info(SERVICE, name, 1500), adapters)
            if found is None:
                self._found.pop(name, None)
            elif name in self._found or len(self._found) < MOST_LISTED:
                self._found[name] = found
            self.nearby = list(dict(self._found.values()).items())

        if adapters:
            with open_zeroconf([adapter.ip for adapter in adapters]) as zeroconf:
                browser = ServiceBrowser(zeroconf, SERVICE, handlers=[changed])
                self._stop.wait()
                browser.cancel()


def read_listing(
    info: "ServiceInfo | None", adapters: Sequence[Adapter]
) -> tuple[Address, Listing] | None:
    if info is None or not info.port or not (addresses := info.parsed_addresses()):
        return None
    # A host announces all its addresses. The best is on the likeliest network that we share.
    shared = (ip for one in adapters for ip in addresses if ip_address(ip) in one.interface.network)
    text = {key: (value or b"").decode(errors="replace") for key, value in info.properties.items()}
    free = text.get(b"free", "")
    listing = Listing(
        as_text(text.get(b"host", ""))[:MAX_NAME],
        int(free) if free in map(str, range(MAX_PLAYERS + 1)) else 0,
        text.get(b"password") == "1",
    )
    return Address(next(shared, addresses[0]), info.port), listing
