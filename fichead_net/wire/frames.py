"""A frame is a four-byte length and that many bytes. An empty one is a heartbeat."""

from collections.abc import Iterator

PREFIX_SIZE = 4


class FrameError(Exception):
    """A frame is longer than its reader allows."""


def frame(payload: bytes) -> bytes:
    r"""
    >>> frame(b"hi")
    b'\x00\x00\x00\x02hi'
    """
    return len(payload).to_bytes(PREFIX_SIZE) + payload


class Framer:
    """Finds the frames in a stream, however it was split.

    >>> framer, stream = Framer(limit=10), frame(b"one") + frame(b"two")
    >>> list(framer.feed(stream[:9])), list(framer.feed(stream[9:]))
    ([b'one'], [b'two'])
    """

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._pending = bytearray()

    def feed(self, data: bytes) -> Iterator[bytes]:
        """The payloads that `data` completes. Raises FrameError."""
        pending = self._pending
        pending += data
        while len(pending) >= PREFIX_SIZE:
            size = int.from_bytes(pending[:PREFIX_SIZE])
            if size > self._limit:  # judged on the length alone, so none of it is waited for
                raise FrameError(f"a message of {size} bytes is over the limit of {self._limit}")
            end = PREFIX_SIZE + size
            if len(pending) < end:
                return
            payload = bytes(pending[PREFIX_SIZE:end])
            del pending[:end]
            yield payload
