"""Every bound on a connection. protocol/wire.md lists the same figures."""

MAX_FRAME_UP = 4 * 1024  # the longest honest one, a locked pack, is under 2 KiB
MAX_FRAME_DOWN = 64 * 1024
MAX_BATCH, MAX_BATCH_RECORDS = 48 * 1024, 256
MAX_QUEUE = 1024 * 1024  # bytes waiting to go to one client

MAX_STRANGERS = 64  # connections that have not joined yet, TLS handshakes included
MAX_WATCHERS = 40

HEARTBEAT = 2.0  # seconds
SILENCE = 6.0
TIME_TO_JOIN = 10.0
TIME_TO_SIT = 10.0
TIME_TO_RETURN = 60.0
MAX_TURN_TIME = 86_400
TIME_TO_COLLECT = 10.0  # the last record, before the table forgets the game

# Each is (burst, refill a second).
MESSAGE_RATE = (100, 20.0)  # and one more for each record, since a record may call for an answer
HEARTBEAT_RATE = (100, 5.0)
CHAT_RATE = (5, 0.5)
JOIN_RATE = (50, 0.5)  # from one address, since each is announced to everyone
GUESS_RATE = (8, 0.1)  # wrong passwords from one address
ALL_GUESSES_RATE = (30, 0.5)


class Bucket:
    """A token bucket."""

    def __init__(self, rate: tuple[int, float], now: float) -> None:
        self._burst, self._refill = rate
        self._tokens, self._when = float(self._burst), now

    def take(self, now: float) -> bool:
        self.give((now - self._when) * self._refill)
        self._when = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True

    def give(self, tokens: float = 1) -> None:
        self._tokens = min(self._burst, self._tokens + tokens)
