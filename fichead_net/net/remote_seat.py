"""Sitting at someone else's table: connecting, and coming back after every drop."""

import asyncio
import secrets
from pathlib import Path

from msgspec.structs import replace

from fichead_net.board.verifier import fold
from fichead_net.net import sockets
from fichead_net.net.addresses import Address
from fichead_net.net.channel import LINGER, Channel
from fichead_net.net.client import Client
from fichead_net.net.sockets import NetworkError
from fichead_net.net.tls import client_context
from fichead_net.seat.handshake import Guest
from fichead_net.seat.seat import Seat
from fichead_net.seat.view import Cause, Exit, Seated, Show, Stopped, Update
from fichead_net.store import disk
from fichead_net.store.badge import badge_for
from fichead_net.store.seats import Asked, SeatFiles
from fichead_net.wire.messages import Notice

# In seconds.
KEEP_TRYING = 30 * 60.0
FIRST_WAIT = 0.1
LONGEST_WAIT = 2.0
TIME_TO_SECURE = 5.0


class TableConnection:
    """One connection to the table. It passes nothing on until it has a client."""

    def __init__(self) -> None:
        self.client: Client | None = None
        self.complaint = ""  # the limit that the table broke, if it has
        self._secured: asyncio.Future[bool] = asyncio.get_running_loop().create_future()

    async def dial(self, address: Address) -> None:
        """Raises NetworkError."""
        sock = await sockets.connect(address)
        loop = asyncio.get_running_loop()
        await loop.create_connection(lambda: Channel(client_context(), self), sock=sock)
        is_secure = False
        try:
            async with asyncio.timeout(TIME_TO_SECURE):
                is_secure = await self._secured
        except TimeoutError as error:
            raise NetworkError(sockets.advice(address, error)) from None
        finally:
            if not is_secure:
                self.channel.close()
        if not is_secure:
            raise NetworkError(
                f"What answers at {address} is not a Fichead table. "
                "Check the address on the host's screen."
            )

    def opened(self, channel: Channel) -> None:
        self.channel = channel

    def secured(self, channel: Channel) -> None:
        if not self._secured.done():
            self._secured.set_result(True)

    def received(self, payload: bytes) -> None:
        if self.client and not self.client.received(payload):
            self.channel.stop_reading("it sent messages faster than they could be read")

    def overstepped(self, reason: str) -> None:
        self.complaint = f"The table broke the protocol: {reason}. Check the address."
        self.channel.close()

    def closed(self) -> None:
        if not self._secured.done():
            self._secured.set_result(False)


class RemoteSeat:
    """One guest's visit to one table, over however many connections it takes."""

    def __init__(self, home: Path, address: Address, asked: Asked, guest: Guest) -> None:
        """What `guest` says of the table and of this computer is filled in on connecting."""
        self._home = home
        self._address = address
        self._asked = asked
        self._guest = guest
        self._files: list[SeatFiles] = []  # the last is in use; the rest stay locked, to be skipped
        self._connection: TableConnection | None = None
        self._running: tuple[Client, asyncio.Task[None]] | None = None

    async def start(self, show: Show) -> Client:
        """Raises NetworkError, StoreError or Fault.

        A saved seat that the table does not know is no proof that its game is over, so it is left
        as it is. The next is tried, and after the last the guest joins afresh.
        """
        while True:
            if client := await self._try_next_seat(show):
                return client
            await self._leave()

    async def stop(self) -> None:
        """Raises StoreError if the game could not be left saved."""
        try:
            await self._leave()
            if self._files:
                self._files[-1].effect_store.restore()
        finally:
            for files in self._files:
                files.close()

    async def _try_next_seat(self, show: Show) -> Client | None:
        connection = TableConnection()
        await connection.dial(self._address)
        self._connection = connection
        certificate = connection.channel.certificate
        watch = self._guest.watch
        files = SeatFiles(self._home, certificate, self._asked, watch=watch)
        self._files.append(files)
        guest = replace(
            self._guest,
            certificate=certificate,
            badge=badge_for(self._home, certificate),
            asks=self._guest.asks and not files.has_played_open,
            held_elsewhere=self._files[0].held_elsewhere,
        )
        if files.saved.sat:
            verified = await asyncio.to_thread(fold, files.records())
        else:
            verified = await asyncio.to_thread(files.last_copy, even_if_whole=watch)
        seat = Seat(guest, files.saved, verified, secrets.token_bytes)
        is_known: asyncio.Future[bool] = asyncio.get_running_loop().create_future()

        def show_unless_unknown(update: Update) -> None:
            for event in update.events:
                if isinstance(event, Seated | Stopped) and not is_known.done():
                    unknown = isinstance(event, Stopped) and event.cause is Cause.SEAT_UNKNOWN
                    is_known.set_result(not unknown)
            if not is_known.done() or is_known.cancelled() or is_known.result():
                show(update)

        for path in files.set_aside:
            told = f"A saved file was damaged, so it was not used. It is kept as {disk.shown(path)}"
            show(Update(seat.view, (Notice(told),)))
        client = Client(seat, files.effect_store, files.transcript, show_unless_unknown)
        self._running = client, asyncio.create_task(self._stay(client, connection, certificate))
        return client if not files.saved.sat or await is_known else None

    async def _leave(self) -> None:
        if self._running:
            client, staying = self._running
            self._running = None
            await client.leave()
            staying.cancel()
            await asyncio.wait([staying])
        if self._connection:
            channel = self._connection.channel
            channel.close()
            await asyncio.wait([channel.gone], timeout=2 * LINGER)

    async def _stay(self, client: Client, connection: TableConnection, certificate: bytes) -> None:
        try:
            while True:
                connection.client = client
                client.attach(connection.channel)
                await asyncio.shield(connection.channel.gone)
                client.closed()
                await client.idle()
                if client.stopped:
                    return
                if connection.complaint:
                    raise NetworkError(connection.complaint)
                if not client.seat.should_reconnect:
                    raise NetworkError(f"{self._address} hung up before seating you. Try again.")
                connection = await self._come_back(certificate)
        except NetworkError as error:
            exit_code = Exit.DONE if client.seat.view.over else Exit.LOST
            await client.leave(Stopped(exit_code, str(error)))

    async def _come_back(self, certificate: bytes) -> TableConnection:
        """A new connection to the same table. Raises NetworkError if there will be none."""
        loop = asyncio.get_running_loop()
        give_up_at = loop.time() + KEEP_TRYING
        wait = FIRST_WAIT
        while loop.time() < give_up_at:
            await asyncio.sleep(wait)
            wait = min(2 * wait, LONGEST_WAIT)
            connection = TableConnection()
            try:
                await connection.dial(self._address)
            except NetworkError:
                continue
            self._connection = connection
            if connection.channel.certificate == certificate:
                return connection
            raise NetworkError(
                f"There is a different table at {self._address} now. Join again to sit at it, "
                "or ask the host to close it and carry on with the old one."
            )
        raise NetworkError(
            f"Lost the table at {self._address}. When it is back, join again to take your seat."
        )
