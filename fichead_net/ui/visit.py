"""Carries out a player's intents. They mean the same in every front end."""

import asyncio
import secrets
import time
from random import Random
from typing import Protocol

from fichead_net.board.board import Board, TurnId
from fichead_net.bots import coach
from fichead_net.bots.levels import THINK_MS, time_limit
from fichead_net.bots.search import Option
from fichead_net.orders import HostOrder, Order
from fichead_net.rules.cards import Cards
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import IllegalMoveError
from fichead_net.seat.view import Controls, NewName, Request, SeatRequest, View
from fichead_net.ui import answers
from fichead_net.ui.actions import Action, LocalAction, Move, Refusal, Say, Show
from fichead_net.wire.messages import Room

HOSTS_ONLY = "Only the host can do that."


class Front(Protocol):
    """What a front end does for the intents that do not go to the table."""

    def answer(self, lines: list[str]) -> None: ...

    def advise(self, situation: Situation, options: list[Option]) -> None: ...

    def review(self, board: Board, seat: int) -> None: ...

    def leave(self) -> None: ...


class Dispatcher:
    """Checks an action against the view, and passes it to the seat's controls.

    The view lags a moment behind what has been sent. So the dispatcher remembers the last move and
    the last pause, and a doubled key or a quick script never acts twice on one stale view.
    """

    controls: Controls  # set once the table has been reached

    def __init__(self, front: Front, hosting: bool) -> None:
        self._front = front
        self.hosting = hosting
        self.is_going_home = False
        self._moved_in: tuple[bytes, TurnId] | None = None
        self._pause_switched_in: Room | None = None
        self._hints: tuple[Situation, asyncio.Future[list[Option]]] | None = None

    @property
    def has_controls(self) -> bool:
        return hasattr(self, "controls")

    def wants_move(self, view: View) -> bool:
        return view.my_turn and self._moved_in != view.turn_id and not self.is_going_home

    def open_turn(self, view: View) -> Situation:
        """Raises Refusal unless a move is wanted now."""
        if view.situation and self.wants_move(view):
            return view.situation
        raise Refusal(_why_not_now(view))

    def obey(self, action: Action, view: View) -> None:
        """Raises Refusal."""
        match action:
            case Move(cards):
                self._move(cards, view)
            case Say(text):
                self.controls.say(text)
            case Show():
                self._front.answer(answers.answer(action, view, self.hosting))
            case LocalAction.LEAVE:
                self._front.leave()
            case LocalAction.RESIGN:
                self._resign(view)
            case LocalAction.HINT:
                self._hint(view)
            case LocalAction.REVIEW:
                self._review(view)
            case LocalAction.REMATCH:
                self.obey(HostOrder.START if self.hosting else Say("Rematch?"), view)
            case LocalAction.UNPAUSE:
                self._unpause(view)
            case LocalAction.ONLY_DEAL:
                self._only_deal(view)
            case SeatRequest() | NewName():
                self._request(action)
            case _:
                self._order(action, view)

    def _move(self, cards: Cards, view: View) -> None:
        try:
            self.open_turn(view).after(cards)
        except IllegalMoveError as error:
            raise Refusal(str(error)) from None
        assert view.board
        self._moved_in = view.turn_id
        self.controls.play(view.board.turn_id, cards)

    def _resign(self, view: View) -> None:
        if not view.playing:
            raise Refusal("You are not in a game.")
        self.controls.resign()

    def _only_deal(self, view: View) -> None:
        if not self.hosting:
            raise Refusal(HOSTS_ONLY)
        if view.playing:
            self.controls.resign()
        self._request(SeatRequest.STAND)

    def _request(self, request: Request) -> None:
        if request is SeatRequest.GO_HOME:
            self.is_going_home = True
        self.controls.request(request)

    def _hint(self, view: View) -> None:
        situation = view.situation
        if not view.hints:
            raise Refusal("Hints are off at this table. The host can allow them in the lobby.")
        if not (situation and self.wants_move(view)):
            raise Refusal("Ask for a hint when it is your turn.")

        def pass_on(thought: asyncio.Future[list[Option]]) -> None:
            if not thought.cancelled():
                self._front.advise(situation, thought.result())

        # One search for each turn, however often it is asked: an SSH guest's runs on the host.
        if self._hints is None or self._hints[0] != situation:
            rng = Random(secrets.randbits(64))
            time_up = time_limit(time.monotonic, THINK_MS)
            loop = asyncio.get_running_loop()
            self._hints = situation, loop.run_in_executor(None, coach.hint, situation, rng, time_up)
        elif not self._hints[1].done():
            return
        self._hints[1].add_done_callback(pass_on)

    def _review(self, view: View) -> None:
        if reason := why_no_review(view):
            raise Refusal(reason)
        assert view.board and view.seat is not None
        self._front.review(view.board, view.seat)

    def _unpause(self, view: View) -> None:
        paused = view.room is not None and view.room.paused
        if view.room is self._pause_switched_in:  # the view has yet to show the last switch
            paused = not paused
        if not paused:
            raise Refusal("The game is not paused.")
        self._order(HostOrder.PAUSE, view)

    def _order(self, order: Order, view: View) -> None:
        if not self.hosting:
            raise Refusal(HOSTS_ONLY)
        if order is HostOrder.PAUSE:
            switched_back = view.room is self._pause_switched_in
            self._pause_switched_in = None if switched_back else view.room
        self.controls.order(order)


def why_no_review(view: View) -> str:
    """Empty if there can be one. It needs no file, for the view has every hand that has closed."""
    if view.board is None or view.seat is None or view.history is None:
        return "There is no game of yours here to review."
    if view.by_ssh:
        return "A review needs Fichead on your own computer."
    if view.playing:
        return "You can review your hands once you are out, or the game is over."
    return "" if view.board.closed else "No hand has been finished, so there is nothing to review."


def _why_not_now(view: View) -> str:
    if view.board is None:
        return "The game has not started yet."
    if not view.connected:
        return "The table is out of reach. Play when it is back."
    if view.board.game.winners:
        return "The game is over."
    if not view.playing:
        return "You are only watching."
    return "It is not your turn."
