"""A strategy's visit to a real table: a front end like the screen, with no one at the keys.

The seat's updates and the strategy's answers all go through one queue to one coroutine, which
alone decides what happens next. The strategy runs in a thread, so the event loop goes on
answering heartbeats and checking records however long it thinks.
"""

import asyncio
import threading
from pathlib import Path

from msgspec import Struct

from fichead_net.api.errors import CheckFailedError, TableError
from fichead_net.api.strategies import Chooser
from fichead_net.board.board import TurnId
from fichead_net.board.findings import Fault
from fichead_net.board.news import Ended
from fichead_net.net.addresses import Address, parse_address
from fichead_net.net.remote_seat import RemoteSeat
from fichead_net.net.sockets import NetworkError
from fichead_net.rules.cards import Cards
from fichead_net.rules.game import Game
from fichead_net.rules.situation import Situation
from fichead_net.seat.handshake import Guest
from fichead_net.seat.view import (
    Connecting,
    Controls,
    Disconnected,
    Exit,
    MoveOnTurn,
    Seated,
    Stopped,
    Update,
    View,
)
from fichead_net.store.disk import StoreError
from fichead_net.store.home import data_folder
from fichead_net.store.seats import Asked
from fichead_net.text import tidy_name
from fichead_net.threads import post


class Ending(Struct, frozen=True):
    """The game that the seat played in is over, and saved."""

    game: Game
    seat: int
    transcript: Path


class Chosen(Struct, frozen=True):
    """The strategy has answered with a legal move."""

    turn_id: TurnId
    cards: Cards


class Raised(Struct, frozen=True):
    """The strategy has raised an exception, or answered with an illegal move."""

    error: BaseException


async def visit(typed: str, chooser: Chooser, name: str, password: str, patience: float) -> Ending:
    """Sit, play one game and leave. However it ends, the connection and the files are closed."""
    address = parse_address(typed)
    asked = Asked(tidy_name(name), by_default=False)
    seat = RemoteSeat(data_folder(), address, asked, Guest(asked.name, password=password.strip()))
    front = StrategyFront(chooser, address, patience)
    try:
        try:
            controls = await seat.start(front.show)
        except (NetworkError, StoreError) as error:
            raise TableError(str(error)) from None
        except Fault as fault:
            raise CheckFailedError(f"The saved game cannot go on. {fault}") from None
        return await front.run(controls)
    finally:
        await seat.stop()


class StrategyFront:
    """Follows a seat's updates, and sends a strategy's moves."""

    def __init__(self, chooser: Chooser, address: Address, patience: float) -> None:
        self._chooser = chooser
        self._address = address
        self._patience = patience
        self._loop = asyncio.get_running_loop()
        self._inbox: asyncio.Queue[Update | Chosen | Raised] = asyncio.Queue()
        self._view: View = Connecting()
        self._thinker: threading.Thread | None = None  # while the strategy has yet to answer
        self._asked: object = None  # the turn that it was last asked about
        self._give_up_at: float | None = None  # set only while the connection is lost

    def show(self, update: Update) -> None:
        self._inbox.put_nowait(update)

    async def run(self, controls: Controls) -> Ending:
        while True:
            match await self._next():
                case Update() as update:
                    if ending := self._follow(update, controls):
                        return ending
                case Chosen(turn_id, cards):
                    self._thinker = None
                    controls.send(MoveOnTurn(turn_id, cards))
                case Raised(error):
                    raise error
            if self._inbox.empty():  # otherwise the view may be out of date
                self._ask_if_due()

    async def _next(self) -> Update | Chosen | Raised:
        try:
            async with asyncio.timeout_at(self._give_up_at):
                return await self._inbox.get()
        except TimeoutError:
            raise TableError(
                f"Lost the table at {self._address}, and it was not back in {self._patience:g} s. "
                "When it is back, join again under the same name to take your seat."
            ) from None

    def _follow(self, update: Update, controls: Controls) -> Ending | None:
        self._view = update.view
        seat = update.view.seat
        for event in update.events:
            match event:
                # One who arrives between games may be told the end of the last, in no seat.
                case Ended(game) if seat is not None:
                    return Ending(game, seat, Path(controls.transcript))
                case Stopped() if event.exit is Exit.FAILED:
                    raise CheckFailedError(event.reason)
                case Stopped():
                    raise TableError(event.reason or "The table closed before the game was over.")
                case Disconnected():
                    self._give_up_at = self._loop.time() + self._patience
                    self._asked = None  # an open turn is asked about again on coming back
                case Seated():
                    self._give_up_at = None
        return None

    def _ask_if_due(self) -> None:
        view = self._view
        if self._thinker or view.turn_id == self._asked:
            return
        if view.my_turn and view.situation:
            self._asked = view.turn_id
            # A daemon and not the loop's executor, which a program must wait for before it ends.
            self._thinker = threading.Thread(
                target=self._think, args=(view.board.turn_id, view.situation), daemon=True
            )
            self._thinker.start()

    def _think(self, turn_id: TurnId, situation: Situation) -> None:
        answer: Chosen | Raised
        try:
            answer = Chosen(turn_id, self._chooser(situation))
        except BaseException as error:  # even SystemExit, which would end this thread alone
            answer = Raised(error)
        post(self._loop, lambda: self._inbox.put_nowait(answer))
