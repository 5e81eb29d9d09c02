"""Announcing tables and finding them, by mDNS.

It all happens in threads of its own, where any failure just means that nothing is found. Anyone
on the network may announce anything, so a listing is only a hint of where to connect.
"""

import logging
import os
import secrets
import threading
import time
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue

from fichead_net.net.adapters import own_adapters
from fichead_net.net.addresses import EVERYWHERE, Address, Listing

log = logging.getLogger(__name__)


# In seconds.
LONGEST_BETWEEN_QUESTIONS = 5.0
BETWEEN_LOOKS = 0.25
TIME_TO_SAY_GOODBYE = 0.8


def is_enabled() -> bool:
    return os.environ.get("FICHEAD_DISCOVERY", "").strip().lower() != "off"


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
        from fichead_net.net import mdns  # slow to import, so it is done in this thread

        addresses = [one.ip for one in own_adapters() if self._bind in (*EVERYWHERE, one.ip)]
        if not addresses:
            return
        announced = self._listings.get()
        if announced is None:
            return
        info = partial(mdns.service_info, self._name, addresses, self._port)
        with mdns.open_zeroconf(addresses) as zeroconf:
            zeroconf.register_service(info(announced), cooperating_responders=True)
            while latest := self._listings.get():
                # An update takes half a second, so skip any that is already out of date.
                if latest != announced and self._listings.empty():
                    announced = latest
                    zeroconf.update_service(info(announced))


class Finder:
    """Keeps `nearby` up to date until `stop`, by asking now and then and reading the answers.

    zeroconf's own browser will not do. It believes a table's name for 19 minutes, whatever the
    table says, and it reports no change when a count of seats returns to an earlier value.
    """

    def __init__(self) -> None:
        # It is replaced whole, so any thread may read it.
        self.nearby: list[tuple[Address, Listing]] = []
        self._stop = threading.Event()
        _in_background(self._run)

    def stop(self) -> None:
        self._stop.set()

    def _run(self) -> None:
        from fichead_net.net import mdns  # slow to import, so it is done in this thread

        adapters = own_adapters()
        if not adapters:
            return
        with mdns.open_zeroconf([adapter.ip for adapter in adapters]) as zeroconf:
            ask_at = time.monotonic()
            interval = 1.0
            while not self._stop.is_set():
                if time.monotonic() >= ask_at:
                    mdns.ask_for_tables(zeroconf)
                    ask_at = time.monotonic() + interval
                    interval = min(2 * interval, LONGEST_BETWEEN_QUESTIONS)
                self._stop.wait(BETWEEN_LOOKS)
                self.nearby = mdns.tables_in(zeroconf.cache, adapters)
