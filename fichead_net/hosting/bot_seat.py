"""A bot in a seat. Like a screen, it is shown Views and works the Controls."""

import asyncio
import logging
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

from fichead_net.board.board import TurnId
from fichead_net.bots.impressions import Impressions
from fichead_net.bots.levels import Level, choose, get_ready, time_limit
from fichead_net.rules.cards import Cards
from fichead_net.rules.situation import Situation
from fichead_net.seat.view import Controls, MoveOnTurn, Stopped, Update, View

log = logging.getLogger(__name__)

SHARE_OF_A_TURN = 0.5  # the most that is spent thinking; the move has still to be saved and sent

# Bots take turns, so one thread serves them all. Each thread that searches keeps memory of its own.
_THINKER = ThreadPoolExecutor(max_workers=1, thread_name_prefix="bots")


class BotSeat:
    """Plays a seat as a bot. It thinks in a thread, so that no search keeps the table waiting."""

    controls: Controls

    def __init__(self, level: Level, think_ms: int) -> None:
        self._level = level
        self._think_ms = think_ms
        self._rng = Random(secrets.randbits(64))
        self._impressions = Impressions()
        self._stopped = False
        self._thought_about: object = None  # the last turn thought about, as updates repeat a turn
        get_ready(level)

    def show(self, update: Update) -> None:
        view = update.view
        if any(isinstance(event, Stopped) for event in update.events):
            self._stopped = True
        if view.my_turn and view.situation and view.turn_id != self._thought_about:
            self._thought_about = view.turn_id
            self._think(view.board.turn_id, view.situation, self._time_to_think(view))

    def _time_to_think(self, view: View) -> int:
        """Milliseconds to think for, which a short turn time cuts down."""
        turn_ms = view.room.terms.turn_ms if view.room else 0
        return min(self._think_ms, int(SHARE_OF_A_TURN * turn_ms)) if turn_ms else self._think_ms

    def _think(self, turn_id: TurnId, situation: Situation, think_ms: int) -> None:
        # Not `monotonic`, which on Windows moves in steps of 16 ms.
        began = time.perf_counter()
        out_of_time = time_limit(time.perf_counter, think_ms)

        def must_stop() -> bool:
            return self._stopped or out_of_time()

        def move() -> Cards:
            worked_before = time.thread_time()
            cards = choose(self._level, situation, self._rng, must_stop, self._impressions)
            took_ms = 1000 * (time.perf_counter() - began)
            worked_ms = 1000 * (time.thread_time() - worked_before)
            log.debug("A bot thought for %.1f ms, %.1f of them on a processor", took_ms, worked_ms)
            return cards

        thought = asyncio.get_running_loop().run_in_executor(_THINKER, move)
        thought.add_done_callback(
            lambda _: self.controls.send(MoveOnTurn(turn_id, thought.result()))
        )
