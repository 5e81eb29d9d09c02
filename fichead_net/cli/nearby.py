"""Looking for tables on this network, while a player chooses one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from fichead_net.net import discovery

Nearby = Callable[[], list[tuple[str, str, str]]]
"""Gives the address, host and state of each table that has been found so far."""


@contextmanager
def looking() -> Iterator[Nearby | None]:
    """None if discovery is turned off."""
    finder = discovery.Finder()

    def nearby() -> list[tuple[str, str, str]]:
        return [(address.short, one.host, one.state) for address, one in finder.nearby]

    try:
        yield nearby if discovery.is_enabled() else None
    finally:
        finder.stop()
