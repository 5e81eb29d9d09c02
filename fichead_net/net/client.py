"""The shell around a seat: its files, its link and its screen."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from fichead_net.effects import Effect, HangUp, Send, SyncTranscript
from fichead_net.net.channel import Connection
from fichead_net.net.runner import EffectRunner
from fichead_net.rules.cards import Cards
from fichead_net.seat.seat import Seat
from fichead_net.seat.view import Exit, Stopped, Update
from fichead_net.store.disk import StoreError
from fichead_net.store.effect_store import EffectStore
from fichead_net.store.transcripts import Transcript
from fichead_net.wire.orders import Order

log = logging.getLogger(__name__)

AFTER_THE_REDRAW = 0.012  # seconds
Show = Callable[[Update], None]


def explain(error: Exception) -> Stopped:
    if isinstance(error, StoreError):
        return Stopped(Exit.LOST, str(error))
    # Only where it happened: an error's text could name a card or a key.
    trace = error.__traceback__
    while trace:
        code = trace.tb_frame.f_code
        log.error("%s in %s, line %d", type(error).__name__, code.co_qualname, trace.tb_lineno)
        trace = trace.tb_next
    return Stopped(
        Exit.LOST,
        f"Fichead met a fault of its own ({type(error).__name__}; see fichead.log in the data "
        "folder). The game is saved, so join or resume it again.",
    )


class Client:
    """It is the Controls that a screen or a bot is handed."""

    def __init__(
        self, seat: Seat, effect_store: EffectStore, transcript: Transcript, show: Show
    ) -> None:
        self.seat, self._effect_store, self._transcript, self._show = (
            seat,
            effect_store,
            transcript,
            show,
        )
        self._lane = EffectRunner[Effect | Update](self)
        self._link: Connection | None = None
        self._loop = asyncio.get_running_loop()
        self.orders: Callable[[Order], None] | None = None
        self.stopped = False

    @property
    def transcript(self) -> str:
        return str(self._transcript.path)

    def play(self, turn: tuple[int, int], cards: Cards) -> None:
        self._lane.run(partial(self.seat.play, turn, cards))

    def say(self, text: str) -> None:
        self._lane.run(partial(self.seat.say, text))

    def resign(self) -> None:
        self._lane.run(self.seat.resign)

    def order(self, order: Order) -> None:
        if self.orders:
            self.orders(order)

    async def leave(self, finished: Stopped) -> None:
        self._lane.run(partial(self.seat.leave, finished))
        await self.idle()

    async def idle(self) -> None:
        await self._lane.idle()

    def attach(self, link: Connection) -> None:
        self._link = link
        self._lane.run(self.seat.connect)

    def received(self, payload: bytes) -> None:
        self._lane.run(partial(self.seat.receive, payload, self._loop.time()))

    def closed(self) -> None:
        self._link = None
        self._lane.run(self.seat.disconnect)

    @property
    def slow(self) -> bool:
        return self.seat.slow

    def perform(self, effect: Effect | Update) -> None:
        match effect:
            case Update():
                self._show(effect)
                if effect.view.my_turn and self._transcript.unsynced:
                    # While the player thinks, so that the move itself waits for no disk.
                    self._loop.call_later(
                        AFTER_THE_REDRAW, self._lane.run, lambda: [SyncTranscript()]
                    )
            case Send(_, data):
                if self._link:
                    self._link.send(data)
            case HangUp():
                self._stop()
            case _:
                self._effect_store.store(effect)

    def fail(self, error: Exception) -> None:
        self._stop()
        self._show(Update(self.seat.view, (explain(error),)))

    def _stop(self) -> None:
        self.stopped = True
        if self._link:
            self._link.close()
