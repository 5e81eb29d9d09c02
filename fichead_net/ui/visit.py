"""The state of one person's visit to a table, and what their actions do, in every front end."""

import asyncio
from collections import Counter
from functools import partial
from typing import Protocol

from msgspec import UNSET

from fichead_net.board.board import Board, TurnId
from fichead_net.bots import coach
from fichead_net.bots.search import RatedMove
from fichead_net.orders import HostOrder, Order
from fichead_net.rules.cards import Cards
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import IllegalMoveError
from fichead_net.seat.view import (
    Cause,
    CodeGiven,
    Connecting,
    Controls,
    Exit,
    MoveOnTurn,
    OfferHeld,
    Plan,
    SeatAction,
    SeatRequest,
    Stopped,
    Update,
    View,
    Warned,
)
from fichead_net.threads import in_daemon_thread
from fichead_net.ui import narration, questions
from fichead_net.ui.actions import Action, LocalAction, Manual, PlayCards, Query
from fichead_net.ui.forms import Refusal
from fichead_net.ui.questions import Question
from fichead_net.wire.messages import Room

HOSTS_ONLY = "Only the host can do that."


class Front(Protocol):
    """What a front end shows in answer to an action."""

    def answer(self, lines: list[str]) -> None: ...

    def show_manual(self, part: Manual) -> None: ...

    def ask(self, question: Question) -> None: ...

    def advise(self, situation: Situation, options: list[RatedMove]) -> None: ...

    def review(self, board: Board, seat: int) -> None: ...


class Visit:
    """Keeps the latest View, checks each action against it, and sends the action to the seat.

    The view lags a moment behind what has been sent. So the last move and the last pause are
    remembered, and a doubled key or a quick script never acts twice on one stale view.
    """

    def __init__(self, front: Front, *, asks: bool) -> None:
        """`asks` is for a person, who is asked before an action that cannot be undone."""
        self._front = front
        self._asks = asks
        self.controls: Controls | None = None  # until the table has been reached
        self.view: View = Connecting()
        self.question: Question | None = None  # which has been asked, and not yet answered
        self.last_word: Stopped | None = None  # once the table has gone for good
        self.is_going_home = False
        self.result: asyncio.Future[Stopped] = asyncio.get_running_loop().create_future()
        self._warnings: Counter[bytes | None] = Counter()  # by game
        self._moved_in: tuple[bytes, TurnId] | None = None
        self._pause_switched_in: Room | None = None
        self._hints: tuple[Situation, asyncio.Future[list[RatedMove]]] | None = None

    def take(self, update: Update) -> None:
        is_offered = any(isinstance(event, OfferHeld) for event in update.events)
        is_news = update.view.must_agree and (is_offered or not self.view.must_agree)
        self.view = update.view
        if is_news and self.question is None:
            self._ask(questions.OPEN_DEAL)
        if self.question and not self.question.stands(self.view):
            self.question = None
        for event in update.events:
            match event:
                case Warned():
                    self._warnings[self._game] += 1
                case CodeGiven(code, is_new=True) if self._asks:
                    self._ask(questions.about_trust(code, self.view.route))
                case Stopped():
                    self.last_word = event
                    self.question = None

    @property
    def transcript(self) -> str:
        """Where the game is being saved."""
        return self.controls.transcript if self.controls else ""

    @property
    def warnings(self) -> int:
        """The number of warnings that this computer has given in this game."""
        return self._warnings[self._game]

    @property
    def warnings_given(self) -> list[str]:
        """A sentence that counts this game's warnings, as a reminder at its end."""
        count = self.warnings
        return [f"Warnings that your computer gave during this game: {count}."] if count else []

    @property
    def _game(self) -> bytes | None:
        return self.view.history.table_id if self.view.history else None

    @property
    def why_no_move(self) -> str:
        """Why no move is wanted now. Empty if one is."""
        view = self.view
        if view.my_turn and self._moved_in != view.turn_id and not self.is_going_home:
            return ""
        if view.board is None:
            return "The game has not started yet."
        if not view.connected:
            return "The table is out of reach. Play when it is back."
        if view.board.game.winners:
            return "The game is over."
        return "It is not your turn." if view.playing else "You are only watching."

    @property
    def wants_move(self) -> bool:
        return not self.why_no_move

    def open_turn(self) -> Situation:
        """What I must move from. Raises Refusal unless a move is wanted now."""
        if self.view.situation and self.wants_move:
            return self.view.situation
        raise Refusal(self.why_no_move)

    def act(self, action: Action) -> None:
        """Carry out an action, or first ask whether it is meant. Raises Refusal."""
        asked, self.question = self.question, None
        is_answer = asked is not None and any(one.action == action for one in asked.answers)
        if self._asks and not is_answer and (question := questions.before(action, self.view)):
            self._ask(question)
        else:
            self._carry_out(action)

    def note_key(self) -> None:
        """Tell the seat of a key, which shows that a hurried player is back."""
        if not self.last_word:
            self._send(SeatRequest.KEY_PRESSED)

    def leave(self) -> None:
        self.finish(self.last_word or Stopped(Exit.DONE, narration.farewell(self.view)))

    def finish(self, result: Stopped) -> None:
        if not self.result.done():
            self.result.set_result(result)

    def _ask(self, question: Question) -> None:
        self.question = question
        self._front.ask(question)

    def _carry_out(self, action: Action) -> None:
        view = self.view
        match action:
            case PlayCards(cards):
                self._move(cards)
            case Query(answer):
                self._front.answer(answer(view))
            case Manual():
                self._front.show_manual(action)
            case LocalAction.LEAVE:
                self.leave()
            case LocalAction.HINT:
                self._hint()
            case LocalAction.REVIEW:
                self._review()
            case LocalAction.REMATCH if view.host:
                self._send(HostOrder.START)
            case LocalAction.REMATCH | SeatRequest.READY:
                self._say_ready()
            case LocalAction.NOT_ME:
                self.finish(Stopped(Exit.DONE, "", Cause.SOMEONE_ELSE))
            case LocalAction.UNPAUSE:
                self._unpause()
            case LocalAction.ONLY_DEAL:
                self._only_deal()
            case SeatRequest.RESIGN if not view.playing:
                raise Refusal("You are not in a game.")
            case _:
                self._send(action)

    def _send(self, action: SeatAction | Order) -> None:
        room = self.view.room
        if isinstance(action, Order) and not self.view.host:
            raise Refusal(HOSTS_ONLY)
        if action is SeatRequest.GO_HOME:
            self.is_going_home = True
        if action is HostOrder.PAUSE:
            self._pause_switched_in = None if room is self._pause_switched_in else room
        if self.controls:
            self.controls.send(action)

    def _move(self, cards: Cards) -> None:
        try:
            self.open_turn().after(cards)
        except IllegalMoveError as error:
            raise Refusal(str(error)) from None
        assert self.view.board
        self._moved_in = self.view.turn_id
        self._send(MoveOnTurn(self.view.board.turn_id, cards))

    def _say_ready(self) -> None:
        view = self.view
        if view.playing:
            raise Refusal("You are still in this game.")
        if view.plan is not Plan.PLAY:
            raise Refusal("You are sitting out. Ask for a seat first.")
        if view.room and view.room.ready is UNSET:
            raise Refusal("At this table only the host can start a game, so tell them.")
        if view.must_agree:
            self._ask(questions.OPEN_DEAL)
        else:
            self._send(SeatRequest.READY)

    def _only_deal(self) -> None:
        if not self.view.host:
            raise Refusal(HOSTS_ONLY)
        if self.view.playing:
            self._send(SeatRequest.RESIGN)
        self._send(SeatRequest.STAND)

    def _hint(self) -> None:
        situation = self.view.situation
        if self.view.board and not self.view.hints:
            raise Refusal("Hints are off at this table. The host can allow them in the lobby.")
        if not (situation and self.wants_move):
            raise Refusal("Ask for a hint when it is your turn.")

        def pass_on(thought: asyncio.Future[list[RatedMove]]) -> None:
            if not (thought.cancelled() or self.result.done()):
                self._front.advise(situation, thought.result())

        # One search for each turn, however often it is asked: a guest's may run on the host.
        if self._hints is None or self._hints[0] != situation:
            self._hints = (
                situation,
                asyncio.ensure_future(in_daemon_thread(partial(coach.hint, situation))),
            )
        elif not self._hints[1].done():
            return
        self._hints[1].add_done_callback(pass_on)

    def _review(self) -> None:
        if reason := why_no_review(self.view):
            raise Refusal(reason)
        assert self.view.board and self.view.seat is not None
        self._front.review(self.view.board, self.view.seat)

    def _unpause(self) -> None:
        room = self.view.room
        paused = room is not None and room.paused
        if room is self._pause_switched_in:  # the view has yet to show the last switch
            paused = not paused
        if not paused:
            raise Refusal("The game is not paused.")
        self._send(HostOrder.PAUSE)


def why_no_review(view: View) -> str:
    """Why my hands cannot be reviewed now. Empty if they can."""
    if view.history is None or view.seat is None:
        return "There is no game of yours here to review."
    if view.run_by_host:
        return "A review needs Fichead on your own computer."
    if view.playing:
        return "You can review your hands once you are out, or the game is over."
    return "" if view.board.closed else "No hand has been finished, so there is nothing to review."
