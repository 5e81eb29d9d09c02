"""The shell around a seat: its files, its connection and its screen."""

import asyncio
import logging
import traceback
from functools import partial

from fichead_net.effects import Effect, HangUp, Send
from fichead_net.net.channel import Connection
from fichead_net.net.runner import Backlog, EffectRunner
from fichead_net.orders import Order
from fichead_net.seat.seat import Effects, Seat
from fichead_net.seat.view import LEFT, Exit, SeatAction, Show, Stopped, Update
from fichead_net.store.disk import StoreError
from fichead_net.store.effect_store import EffectStore
from fichead_net.store.transcripts import Transcript
from fichead_net.wire.limits import MAX_BACKLOG, MAX_QUEUE
from fichead_net.wire.messages import Notice

log = logging.getLogger(__name__)

PULSE = 0.5  # seconds between notes that this program is still running
SAVED_AGAIN = "This game's file had been deleted or moved, so it has been saved again."


def explain(error: Exception) -> Stopped:
    """What to tell the player of an error that has stopped a machine."""
    if isinstance(error, StoreError):
        return Stopped(Exit.LOST, str(error))
    # Only where it happened is logged: an error's text could name a card or a key.
    kind = type(error).__name__
    for frame, line in traceback.walk_tb(error.__traceback__):
        log.error("%s in %s, line %d", kind, frame.f_code.co_qualname, line)
    return Stopped(
        Exit.LOST,
        f"Fichead met a fault of its own ({kind}; see fichead.log in the data folder). "
        "The game is saved, so join or resume it again.",
    )


class Client:
    """One running seat. It is the Controls that a screen or a bot is handed."""

    def __init__(self, seat: Seat, store: EffectStore, transcript: Transcript, show: Show) -> None:
        self.seat = seat
        self._store = store
        self._transcript = transcript
        self._show = show
        self._loop = asyncio.get_running_loop()
        self._runner = EffectRunner[Effect | Update](seat, self._perform, self._fail)
        self._backlog = Backlog(MAX_BACKLOG, MAX_QUEUE)
        self._connection: Connection | None = None
        self.stopped = False
        self._times_restored = transcript.times_restored
        self._pulse()

    # The Controls.

    @property
    def transcript(self) -> str:
        return str(self._transcript.path)

    def send(self, action: SeatAction | Order) -> None:
        if isinstance(action, SeatAction):  # only a Host passes on orders
            self._runner.run(partial(self.seat.act, action))

    # What its owner calls.

    async def leave(self, stopped: Stopped = LEFT) -> None:
        self._runner.run(partial(self.seat.leave, stopped))
        await self.idle()

    async def idle(self) -> None:
        await self._runner.idle()

    def attach(self, connection: Connection) -> None:
        self._connection = connection
        self._runner.run(self.seat.connect)

    def received(self, payload: bytes) -> bool:
        """Queue a message from the table. False, and it is dropped, if too much is waiting."""
        if not self._backlog.add(len(payload)):
            return False
        arrived = self._loop.time()
        unheard = arrived - self._last_pulse
        lag = unheard if unheard > 2 * PULSE else 0.0
        self._runner.run(partial(self._receive, payload, arrived, lag))
        return True

    def closed(self) -> None:
        self._connection = None
        self._runner.run(self.seat.disconnect)

    def _receive(self, payload: bytes, arrived: float, lag: float, now: float) -> Effects:
        """Give the seat a message, timed by when it came, however long it then queued."""
        self._backlog.take(len(payload))
        return self.seat.receive(payload, arrived, lag)

    def _pulse(self) -> None:
        """Note the time regularly. A gap shows that this program slept, and excuses the table."""
        self._last_pulse = self._loop.time()
        if not self.stopped:
            self._loop.call_later(PULSE, self._pulse)

    def _perform(self, effect: Effect | Update) -> None:
        match effect:
            case Update(view, events):
                if self._times_restored != self._transcript.times_restored:
                    self._times_restored = self._transcript.times_restored
                    effect = Update(view, (Notice(SAVED_AGAIN), *events))
                self._show(effect)
            case Send(_, data):
                if self._connection:
                    self._connection.send(data)
            case HangUp():
                self.stopped = self.seat.is_stopped
                self._hang_up()
            case _:
                self._store.store(effect)

    def _fail(self, error: Exception) -> None:
        self.stopped = True
        self._hang_up()
        self._show(Update(self.seat.view, (explain(error),)))

    def _hang_up(self) -> None:
        if self._connection:
            self._connection.close()
