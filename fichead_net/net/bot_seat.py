"""A bot in a seat. Like a screen, it is shown Views and works the Controls."""

import asyncio
import secrets
import time
from random import Random

from fichead_net.board.board import TurnId
from fichead_net.bots.levels import Level, choose, time_limit
from fichead_net.rules.situation import Situation
from fichead_net.seat.view import Controls, Stopped, Update

NAMES = ["Calum", "Eilidh", "Ruairidh", "Sìne", "Tormod", "Catrìona"]


class BotSeat:
    """Thinks in a thread, so that the table is never kept waiting by a search."""

    controls: Controls

    def __init__(self, level: Level, think_ms: int) -> None:
        self._level = level
        self._think_ms = think_ms
        self._rng = Random(secrets.randbits(64))
        self._stopped = False
        self._thought_about: object = None  # a turn, since it is shown each one many times

    def show(self, update: Update) -> None:
        view = update.view
        if any(isinstance(event, Stopped) for event in update.events):
            self._stopped = True
        if view.my_turn and view.board and view.situation and view.turn_id != self._thought_about:
            self._thought_about = view.turn_id
            self._think(view.board.turn_id, view.situation)

    def _think(self, turn_id: TurnId, situation: Situation) -> None:
        out_of_time = time_limit(time.monotonic, self._think_ms)

        def must_stop() -> bool:
            return self._stopped or out_of_time()

        loop = asyncio.get_running_loop()
        thought = loop.run_in_executor(None, choose, self._level, situation, self._rng, must_stop)
        thought.add_done_callback(lambda _: self.controls.play(turn_id, thought.result()))
