"""A bot in a seat. Like a screen, it is told Views and works the Controls."""

import asyncio
import secrets
import time
from random import Random

from fichead_net.bots.levels import Level, choose, time_limit
from fichead_net.seat.view import Controls, Stopped, Update

NAMES = ["Calum", "Eilidh", "Ruairidh", "Sìne", "Tormod", "Catrìona"]


class BotSeat:
    controls: Controls

    def __init__(self, level: Level, think_ms: int) -> None:
        self._level, self._think_ms = level, think_ms
        self._rng = Random(secrets.randbits(64))
        self._stopped = False
        self._thinking: tuple[bytes, tuple[int, int]] | None = None

    def show(self, tell: Update) -> None:
        self._stopped |= any(isinstance(event, Stopped) for event in tell.events)
        board, situation = tell.view.board, tell.view.situation
        if not (tell.view.my_turn and board and situation):
            return
        if self._thinking != tell.view.turn_id:
            self._thinking = tell.view.turn_id
            time_up = time_limit(time.monotonic, self._think_ms)
            thought = asyncio.get_running_loop().run_in_executor(
                None, choose, self._level, situation, self._rng, lambda: self._stopped or time_up()
            )
            thought.add_done_callback(lambda _: self.controls.play(board.turn_id, thought.result()))
