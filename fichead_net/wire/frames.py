"""A frame is a four-byte length and that many bytes. An empty one is a heartbeat."""

from collections.abc import Iterator


class FrameError(Exception):
    pass


def frame(payload: bytes) -> bytes:
    return len(payload).to_bytes(4) + payload


class Framer:
    """Finds the frames in a stream, however it was split."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._pending = bytearray()

    def feed(self, data: bytes) -> Iterator[bytes]:
        pending = self._pending
        pending += data
        while len(pending) >= 4:
            size = int.from_bytes(pending[:4])
            if size > self._limit:  # before a byte of it is kept
                raise FrameError(f"a message of {size} bytes is over the limit of {self._limit}")
            if len(pending) < 4 + size:
                return
            payload = bytes(pending[4 : 4 + size])
            del pending[: 4 + size]
            yield payload
