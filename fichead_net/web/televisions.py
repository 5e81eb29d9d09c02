"""The table views that are open, which everyone is shown, since each can read the chat."""

import asyncio
from collections.abc import Callable

from fichead_net.orders import ListScreens
from fichead_net.web import limits


class Televisions:
    """The addresses that have asked for the table view lately."""

    def __init__(self, tell_table: Callable[[ListScreens], None]) -> None:
        self._tell_table = tell_table
        self._timers: dict[str, asyncio.TimerHandle] = {}  # by address, for forgetting each

    def __contains__(self, address: str) -> bool:
        return address in self._timers

    def heard_from(self, address: str) -> bool:
        """Note a request. False if there are too many to list another."""
        earlier = self._timers.get(address)
        if earlier:
            earlier.cancel()
        elif len(self._timers) >= limits.MAX_SCREENS:
            return False
        loop = asyncio.get_running_loop()
        self._timers[address] = loop.call_later(limits.TIME_TO_SLEEP, self._forget, address)
        if not earlier:
            self._list()
        return True

    def close(self) -> None:
        for timer in self._timers.values():
            timer.cancel()

    def _forget(self, address: str) -> None:
        del self._timers[address]
        self._list()

    def _list(self) -> None:
        self._tell_table(ListScreens(tuple(f"a table view at {one}" for one in self._timers)))
