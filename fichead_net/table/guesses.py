"""The limit on guessing a secret: for each address, and for all of them together."""

from fichead_net.wire.limits import ALL_GUESSES_RATE, GUESS_RATE, Bucket, Rate

MAX_ADDRESSES = 1024  # remembered at once, the oldest giving way
TOO_MANY_PASSWORDS = "There have been too many wrong passwords. Wait a minute, then try again."


class Allowances:
    """A token bucket for each address."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._buckets: dict[str, Bucket] = {}

    def of(self, address: str, now: float) -> Bucket:
        if len(self._buckets) > MAX_ADDRESSES:
            del self._buckets[next(iter(self._buckets))]
        return self._buckets.setdefault(address, Bucket(self._rate, now))


class Guesses:
    """Limits password guesses. Each counts as wrong when made, as a guesser need only hang up.

    >>> guesses = Guesses()
    >>> sum(guesses.allow("10.0.0.2", now=0) for _ in range(100))
    8
    """

    def __init__(self) -> None:
        self._each = Allowances(GUESS_RATE)
        self._all = Bucket(ALL_GUESSES_RATE, 0)

    def allow(self, address: str, now: float) -> bool:
        return self._each.of(address, now).take(now) and self._all.take(now)

    def was_right(self, address: str, now: float) -> None:
        self._each.of(address, now).give()
        self._all.give()
