"""Every bound on a connection, and every wait. protocol/wire.md lists the same figures."""

from collections.abc import Sequence
from typing import NamedTuple

MAX_FRAME_UP = 4 * 1024  # the longest honest one, a locked pack, is under 2 KiB
MAX_FRAME_DOWN = 64 * 1024
MAX_BATCH = 48 * 1024
MAX_BATCH_RECORDS = 256
MAX_QUEUE = 1024 * 1024  # bytes waiting to go to one client, or waiting to be read by one
MAX_BACKLOG = 2000  # messages that a client has received and not yet dealt with

MAX_STRANGERS = 64  # connections that have not joined yet, TLS handshakes included
MAX_WATCHERS = 40

# In seconds.
HEARTBEAT = 2.0
SILENCE = 6.0
TIME_TO_JOIN = 10.0
TIME_TO_SIT = 10.0
TIME_TO_DECIDE = 60.0  # for a person who is being asked whether to take up an offer
TIME_TO_START = 5.0  # once everyone is ready
TIME_TO_GET_READY = 60.0  # with no sign from someone, once most of the others are
TIME_TO_RETURN = 60.0  # before the stand-in moves for one who is away, or they fold or are dropped
TIME_TO_ANSWER = 15.0  # for a connected client to reply, allowing for a stall each way
TIME_TO_HURRY = 30.0
TIME_TO_COLLECT = 10.0  # for players to fetch the last record before the host leaves
WAIT_BUDGET = 300.0  # for each absent player in each game, where no stand-in will do
MAX_TURN_TIME = 86_400


class Rate(NamedTuple):
    """A rate limit: so many at once, and then so many a second."""

    burst: int
    refill: float


MESSAGE_RATE = Rate(100, 20.0)  # and one more for each record, which may call for an answer
HEARTBEAT_RATE = Rate(100, 5.0)
CHAT_RATE = Rate(5, 0.5)
CHANGE_RATE = Rate(10, 0.5)  # sitting, standing and renaming, since each is shown to everyone
NUDGE_RATE = Rate(1, 0.1)  # from the whole table
JOIN_RATE = Rate(50, 0.5)  # from one address, since each is announced to everyone
REPORT_RATE = Rate(3, 1 / 60)  # telling the host of strangers who were turned away
GUESS_RATE = Rate(8, 0.1)  # wrong passwords from one address
ALL_GUESSES_RATE = Rate(30, 0.5)


class Bucket:
    """A token bucket.

    >>> bucket = Bucket(Rate(burst=2, refill=0.5), now=0)
    >>> [bucket.take(now) for now in (0, 0, 0, 2)]
    [True, True, False, True]
    """

    def __init__(self, rate: Rate, now: float) -> None:
        self._rate = rate
        self._tokens = float(rate.burst)
        self._refilled_at = now

    def take(self, now: float, tokens: int = 1) -> bool:
        """Spend tokens. False, and none is spent, if there are too few."""
        self.give((now - self._refilled_at) * self._rate.refill)
        self._refilled_at = now
        if self._tokens < tokens:
            return False
        self._tokens -= tokens
        return True

    def give(self, tokens: float = 1) -> None:
        self._tokens = min(self._rate.burst, self._tokens + tokens)


def oldest_of_the_busiest(addresses: Sequence[str]) -> int:
    """The index of the connection to drop when there are too many. `addresses` is oldest first.

    >>> oldest_of_the_busiest(["a", "b", "c", "b"])
    1
    """
    return addresses.index(max(addresses, key=addresses.count))
