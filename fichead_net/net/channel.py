"""One TLS connection: frames in and out, heartbeats, and a bounded queue.

TLS runs here over memory buffers rather than inside asyncio, whose own layer hides connections
until their handshake is done and keeps a quarter of a MiB for each.
"""

import asyncio
import socket
import ssl
from contextlib import suppress
from typing import Protocol, cast

from fichead_net.net.tls import certificate_hash
from fichead_net.wire import limits
from fichead_net.wire.frames import FrameError, Framer, frame

LINGER = 0.5  # seconds for the last words to arrive
_READ_BUFFER = memoryview(bytearray(16 * 1024))  # shared: each read is used up at once


class Connection(Protocol):
    def send(self, payload: bytes) -> None: ...

    def close(self) -> None: ...


class Listener(Protocol):
    def opened(self, channel: "Channel") -> None:
        """TCP is up."""

    def secured(self, channel: "Channel") -> None: ...

    def received(self, payload: bytes) -> None: ...

    def overstepped(self, reason: str) -> None:
        """The other end broke a limit. Nothing more is read."""

    def closed(self) -> None: ...


class Channel(asyncio.BufferedProtocol):
    _transport: asyncio.Transport
    _timer: asyncio.TimerHandle

    def __init__(self, context: ssl.SSLContext, listener: Listener) -> None:
        server = context.protocol == ssl.PROTOCOL_TLS_SERVER
        self._loop, self._listener = asyncio.get_running_loop(), listener
        self._inward, self._outward = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._inward, self._outward, server_side=server)
        self._framer = Framer(limits.MAX_FRAME_UP if server else limits.MAX_FRAME_DOWN)
        self._heard = self._loop.time()
        self._beats = limits.Bucket(limits.HEARTBEAT_RATE, self._heard)
        self._secure = self._deaf = self._closing = False
        self.address = ""
        self.gone: asyncio.Future[None] = self._loop.create_future()

    @property
    def certificate(self) -> bytes:
        return certificate_hash(self._tls.getpeercert(binary_form=True) or b"")

    def send(self, payload: bytes) -> None:
        if self._secure and not self._closing:
            try:
                self._tls.write(frame(payload))
            except ssl.SSLError:  # the other end has left TLS in the middle of something
                self._abort()
            self._flush()

    def close(self) -> None:
        if self._closing:
            return
        self._deaf = self._closing = True
        self._timer.cancel()
        # Closing outright, with input unread, can reset the link and lose what was just sent.
        self._timer = self._loop.call_later(LINGER if self._secure else 0, self._transport.abort)
        with suppress(OSError):
            self._transport.write_eof()

    def stop_reading(self, reason: str) -> None:
        if not self._deaf:
            self._deaf = True
            self._listener.overstepped(reason)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.address = (transport.get_extra_info("peername") or "?")[0]
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._timer = self._loop.call_later(limits.HEARTBEAT, self._beat)
        self._listener.opened(self)
        self.buffer_updated(0)

    def get_buffer(self, sizehint: int) -> memoryview:
        return _READ_BUFFER

    def buffer_updated(self, nbytes: int) -> None:
        if self._deaf:
            return
        self._heard = self._loop.time()
        self._inward.write(_READ_BUFFER[:nbytes])
        try:
            if not self._secure:
                self._tls.do_handshake()
                self._secure = True
                self._flush()
                self._listener.secured(self)
            while self._inward.pending and not self._deaf:
                if data := self._tls.read(16 * 1024):
                    self._take(data)
                else:  # it has closed TLS, and whatever followed would only pile up
                    self._abort()
        except ssl.SSLWantReadError:
            pass
        except ssl.SSLError:
            self._abort()
        except FrameError as error:
            self.stop_reading(str(error))
        self._flush()

    def connection_lost(self, exc: Exception | None) -> None:
        self._deaf = self._closing = True
        self._timer.cancel()
        if not self.gone.done():
            self.gone.set_result(None)
        self._listener.closed()

    def _take(self, data: bytes) -> None:
        for payload in self._framer.feed(data):
            if self._deaf:
                return
            if payload:
                self._listener.received(payload)
            elif self._tls.server_side and not self._beats.take(self._heard):
                self.stop_reading("it sent heartbeats too fast")

    def _flush(self) -> None:
        if self._outward.pending and not self._closing:
            self._transport.write(self._outward.read())
            if self._transport.get_write_buffer_size() > limits.MAX_QUEUE:
                self._abort()

    def _beat(self) -> None:
        if self._loop.time() - self._heard > limits.SILENCE:
            self._abort()
            return
        self._timer = self._loop.call_later(limits.HEARTBEAT, self._beat)
        self.send(b"")

    def _abort(self) -> None:
        self._deaf = self._closing = True
        self._transport.abort()
