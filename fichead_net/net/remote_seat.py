"""Sitting at someone else's table: connecting, and coming back after every drop."""

import asyncio
import secrets
from contextlib import suppress
from pathlib import Path

from fichead_net.board.findings import Fault
from fichead_net.board.verifier import fold
from fichead_net.net import sockets
from fichead_net.net.addresses import Address
from fichead_net.net.channel import LINGER, Channel
from fichead_net.net.client import Client, Show
from fichead_net.net.sockets import NetworkError
from fichead_net.net.tls import client_context
from fichead_net.seat.handshake import Guest
from fichead_net.seat.seat import Seat
from fichead_net.seat.view import Exit, Stopped
from fichead_net.store.disk import StoreError
from fichead_net.store.seats import Asked, SeatFiles

KEEP_TRYING = 30 * 60.0  # seconds
FIRST_WAIT, LONGEST_WAIT = 0.1, 2.0
TIME_TO_SECURE = 5.0


class TableConnection:
    """One connection to the table. It passes nothing on until it has a client."""

    def __init__(self) -> None:
        self.client: Client | None = None
        self.complaint = ""
        self._settled = asyncio.Event()
        self._secure = False

    async def dial(self, address: Address) -> None:
        loop, sock = asyncio.get_running_loop(), await sockets.connect(address)
        await loop.create_connection(lambda: Channel(client_context(), self), sock=sock)
        try:
            await asyncio.wait_for(self._settled.wait(), TIME_TO_SECURE)
        except TimeoutError as error:
            raise NetworkError(sockets.advice(address, error)) from None
        finally:
            if not self._secure:
                self.channel.close()
        if not self._secure:
            raise NetworkError(
                f"What answers at {address} is not a Fichead table. "
                "Check the address on the host's screen."
            )

    def opened(self, channel: Channel) -> None:
        self.channel = channel

    def secured(self, channel: Channel) -> None:
        self._secure = True
        self._settled.set()

    def received(self, payload: bytes) -> None:
        if self.client:
            self.client.received(payload)

    def overstepped(self, reason: str) -> None:
        self.complaint = f"The table broke the protocol: {reason}. Check the address."
        self.channel.close()

    def closed(self) -> None:
        self._settled.set()


class RemoteSeat:
    def __init__(
        self, home: Path, address: Address, asked: Asked, password: str, watch: bool
    ) -> None:
        self._home, self._address, self._asked = home, address, asked
        self._password, self._watch = password, watch
        self._client: Client | None = None

    async def start(self, show: Show) -> Client:
        """Raises NetworkError, StoreError or Fault."""
        self._line = TableConnection()
        await self._line.dial(self._address)
        self._certificate = certificate = self._line.channel.certificate
        try:
            self._files = files = SeatFiles(self._home, certificate, self._asked, watch=self._watch)
            guest = Guest(self._asked.name, certificate, self._password, self._watch)
            board = await asyncio.to_thread(fold, files.records())
            seat = Seat(guest, files.saved, board, secrets.token_bytes)
        except (StoreError, Fault, asyncio.CancelledError):
            self._line.channel.close()
            raise
        self._client = Client(seat, files.effect_store, files.transcript, show)
        self._task = asyncio.create_task(self._stay(self._client))
        return self._client

    async def stop(self) -> None:
        if self._client is None:
            return
        await self._client.leave(Stopped(Exit.DONE, ""))
        self._task.cancel()
        with suppress(asyncio.CancelledError):
            await self._task
        self._line.channel.close()
        await asyncio.wait([self._line.channel.gone], timeout=2 * LINGER)
        self._files.close()

    async def _stay(self, client: Client) -> None:
        reason = ""
        while not reason:
            self._line.client = client
            client.attach(self._line.channel)
            await asyncio.shield(self._line.channel.gone)
            client.closed()
            await client.idle()
            if client.stopped:
                return
            if not client.seat.known:
                reason = f"{self._address} hung up before seating you. Try again."
            reason = self._line.complaint or reason or await self._come_back()
        await client.leave(Stopped(Exit.DONE if client.seat.view.over else Exit.LOST, reason))

    async def _come_back(self) -> str:
        """Empty once there is a new line to the same table. Otherwise, why there is none."""
        loop, wait = asyncio.get_running_loop(), FIRST_WAIT
        give_up = loop.time() + KEEP_TRYING
        while loop.time() < give_up:
            await asyncio.sleep(wait)
            wait, line = min(2 * wait, LONGEST_WAIT), TableConnection()
            with suppress(NetworkError):
                await line.dial(self._address)
                self._line = line
                if line.channel.certificate == self._certificate:
                    return ""
                return (
                    f"There is a different table at {self._address} now. Join again to sit at it, "
                    "or ask the host to bring the old one back with --resume."
                )
        return f"Lost the table at {self._address}. When it is back, join again to take your seat."
