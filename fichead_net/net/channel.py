"""One TLS connection: frames in and out, heartbeats, and a bounded queue.

TLS runs here over memory buffers rather than inside asyncio, whose own layer hides connections
until their handshake is done and keeps a quarter of a MiB for each.

Nothing here waits for the other end. A peer that stops reading is cut off when the queue is full,
and one that stops writing when it has missed a few heartbeats.
"""

import asyncio
import socket
import ssl
from contextlib import suppress
from enum import Enum, auto
from typing import Protocol, cast

from fichead_net.net.tls import certificate_hash
from fichead_net.wire import limits
from fichead_net.wire.frames import FrameError, Framer, frame

LINGER = 0.5  # seconds that a closed connection stays up, so that its last messages arrive
_LONGEST_TLS_RECORD = 16 * 1024
_HEARTBEAT = b""


class Connection(Protocol):
    """The way to the other end, over a network or within this process. Neither method waits."""

    def send(self, payload: bytes) -> None: ...

    def close(self) -> None: ...


class Listener(Protocol):
    """Hears what happens on one channel, in the order of these methods."""

    def opened(self, channel: "Channel") -> None:
        """TCP is up."""

    def secured(self, channel: "Channel") -> None:
        """TLS is up, so messages can be sent."""

    def received(self, payload: bytes) -> None:
        """A whole message has come. Heartbeats are not passed on."""

    def overstepped(self, reason: str) -> None:
        """The other end broke a limit. Nothing more is read."""

    def closed(self) -> None:
        """The connection has gone, whichever end closed it."""


class _State(Enum):
    """Where a channel is in its life. It may skip a state, but never goes back."""

    HANDSHAKING = auto()
    OPEN = auto()
    SEND_ONLY = auto()  # the other end broke a limit, and can still be told which
    CLOSED = auto()


class Channel(asyncio.BufferedProtocol):
    """A `Connection` over TLS. The context says whether this is the table's end or a seat's."""

    _transport: asyncio.Transport
    _timer: asyncio.TimerHandle  # for the next heartbeat; after `close`, for the end of lingering

    def __init__(self, context: ssl.SSLContext, listener: Listener) -> None:
        is_server = context.protocol == ssl.PROTOCOL_TLS_SERVER
        self._loop = asyncio.get_running_loop()
        self._listener = listener
        self._state = _State.HANDSHAKING
        self._buffer = memoryview(bytearray(_LONGEST_TLS_RECORD))
        self._incoming = ssl.MemoryBIO()
        self._outgoing = ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=is_server)
        self._framer = Framer(limits.MAX_FRAME_UP if is_server else limits.MAX_FRAME_DOWN)
        self._last_heard = self._loop.time()
        self._heartbeats_allowed = limits.Bucket(limits.HEARTBEAT_RATE, self._last_heard)
        self.address = ""
        self.gone: asyncio.Future[None] = self._loop.create_future()

    @property
    def certificate(self) -> bytes:
        """The hash of the other end's certificate."""
        return certificate_hash(self._tls.getpeercert(binary_form=True) or b"")

    def send(self, payload: bytes) -> None:
        """Send a message. Before TLS is up, or after closing, it is dropped."""
        if self._state is _State.OPEN or self._state is _State.SEND_ONLY:
            try:
                self._tls.write(frame(payload))
            except ssl.SSLError:  # the other end has left TLS in the middle of something
                self._abort()
            self._flush()

    def close(self) -> None:
        if self._state is _State.CLOSED:
            return
        # Closing outright, with input unread, can reset the connection and lose what was just sent.
        linger = 0 if self._state is _State.HANDSHAKING else LINGER
        self._state = _State.CLOSED
        self._timer.cancel()
        self._timer = self._loop.call_later(linger, self._transport.abort)
        with suppress(OSError):
            self._transport.write_eof()

    def stop_reading(self, reason: str) -> None:
        """Ignore whatever else comes. The listener is told why, and is left to close."""
        if self._state is _State.OPEN:
            self._state = _State.SEND_ONLY
            self._listener.overstepped(reason)

    # What asyncio calls

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        # If the connection is already reset, it has no peer, and macOS refuses the option.
        peer = transport.get_extra_info("peername")
        self.address = peer[0].removeprefix("::ffff:") if peer else "?"
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._timer = self._loop.call_later(limits.HEARTBEAT, self._beat)
        self._listener.opened(self)
        self.buffer_updated(0)  # a client speaks first in TLS, before anything has come

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        if self._state is _State.SEND_ONLY or self._state is _State.CLOSED:
            return
        self._last_heard = self._loop.time()
        self._incoming.write(self._buffer[:nbytes])
        try:
            if self._state is _State.HANDSHAKING:
                self._shake_hands()
            while self._incoming.pending and self._state is _State.OPEN:
                if data := self._tls.read(_LONGEST_TLS_RECORD):
                    self._deliver(data)
                else:  # it has closed TLS, and whatever followed would only pile up
                    self._abort()
        except ssl.SSLWantReadError:
            pass  # the rest of a TLS record is still on its way
        except ssl.SSLError:
            self._abort()
        except FrameError as error:
            self.stop_reading(str(error))
        self._flush()

    def connection_lost(self, exc: Exception | None) -> None:
        self._state = _State.CLOSED
        self._timer.cancel()
        if not self.gone.done():  # a waiter may have cancelled it
            self.gone.set_result(None)
        self._listener.closed()

    # The work

    def _shake_hands(self) -> None:
        """Raises SSLWantReadError until the handshake is complete."""
        self._tls.do_handshake()
        self._state = _State.OPEN
        self._flush()
        self._listener.secured(self)

    def _deliver(self, data: bytes) -> None:
        for payload in self._framer.feed(data):
            if self._state is not _State.OPEN:  # the listener closed it, over the message before
                return
            if payload:
                self._listener.received(payload)
            elif self._tls.server_side and not self._heartbeats_allowed.take(self._last_heard):
                self.stop_reading("it sent heartbeats too fast")

    def _flush(self) -> None:
        if self._outgoing.pending and self._state is not _State.CLOSED:
            self._transport.write(self._outgoing.read())
            if self._transport.get_write_buffer_size() > limits.MAX_QUEUE:
                self._abort()

    def _beat(self) -> None:
        if self._loop.time() - self._last_heard > limits.SILENCE:
            self._abort()
            return
        self._timer = self._loop.call_later(limits.HEARTBEAT, self._beat)
        self.send(_HEARTBEAT)

    def _abort(self) -> None:
        self._state = _State.CLOSED
        self._transport.abort()
