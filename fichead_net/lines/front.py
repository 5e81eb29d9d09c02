"""Playing a line at a time on standard input: what plain and JSON modes share."""

import asyncio
import sys
import time
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from typing import Protocol

from fichead_net.board.board import Board, TurnId
from fichead_net.board.news import Ended
from fichead_net.bots.search import Option
from fichead_net.lines.input import (
    MAX_LINE,
    LineInput,
    LineSource,
    Supply,
    is_terminal,
    standard_input,
)
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import IllegalMoveError
from fichead_net.seat.view import (
    CalledOff,
    Controls,
    Event,
    Exit,
    LongWait,
    Plan,
    Seated,
    SeatRequest,
    Stopped,
    Update,
    View,
)
from fichead_net.ui import commands, company, deals, invitations, questions, waiting
from fichead_net.ui.actions import Action, LocalAction, Move, Refusal
from fichead_net.ui.narration import CALLED_OFF, NO_SUSPENDING, farewell
from fichead_net.ui.parse_move import read_cards
from fichead_net.ui.questions import Answer, Question
from fichead_net.ui.visit import Dispatcher

MOST_PUT_BY = 5000  # updates held back during a review, which is several whole games' worth


class Voice(Protocol):
    """How a front end puts things. Any method may raise OSError, if the output fails."""

    rematches: bool  # whether to stay when a game is over

    def event(self, event: Event, view: View, transcript: str) -> None: ...

    def room(self, before: View, view: View) -> None: ...

    def turn(self, view: View, situation: Situation) -> None: ...

    def refused(self, reason: str) -> None: ...

    def answer(self, lines: list[str]) -> None: ...

    def advise(self, situation: Situation, options: list[Option]) -> None: ...

    async def review(self, board: Board, seat: int) -> None:
        """It has standard input to itself until it returns."""


class State(Enum):
    """Where a LineFront is in its one visit to a table."""

    STARTING = auto()  # there are no controls yet, so updates are put by
    LIVE = auto()  # each line is acted on as it comes, and a move out of turn is refused
    SCRIPTED = auto()  # each move waits for a turn
    REVIEWING = auto()  # the review has the input and the output, so updates are put by
    FINISHED = auto()


class Progress(Enum):
    """How much of the evening a LineFront has seen."""

    OUTSIDE = auto()  # so any game that it hears of is a saved one, from an earlier run
    FIRST_GAME = auto()
    LATER = auto()


class LineFront:
    """Tells a game through a Voice, and obeys the lines of standard input."""

    def __init__(
        self,
        voice: Voice,
        hosting: bool,
        *,
        stay: bool = False,
        asks: bool = False,
        source: LineSource | None = None,
    ) -> None:
        """With `stay` even a script goes on to the next game. `asks` is for a person typing.

        The lines come from `source`, or with none, from standard input.
        """
        self._voice = voice
        self._stay = stay
        self._asks = asks
        self._has_asked = False  # about leaving, in answer to the last line
        self._progress = Progress.OUTSIDE
        self._dispatcher = Dispatcher(self, hosting)
        self._state = State.STARTING
        self._view = View()
        self._put_by: list[Update] = []
        self._review: asyncio.Task[None] | None = None
        self._announced: tuple[bytes, TurnId] | None = None
        self._result: asyncio.Future[Stopped] = asyncio.get_running_loop().create_future()
        self._input = LineInput(source or standard_input(), self._line_arrived)
        may_yet_ask_a_password = source is None and is_terminal(sys.stdin)
        if not may_yet_ask_a_password:
            self._input.open()

    async def run(self, start: Awaitable[Controls]) -> Stopped:
        try:
            self._dispatcher.controls = await start
            self._catch_up(State.SCRIPTED if await self._input.is_script() else State.LIVE)
            return await self._result
        finally:
            self._state = State.FINISHED
            self._input.close()
            self._end_review()

    def tell(self, update: Update) -> None:
        if self._state in (State.STARTING, State.REVIEWING):
            self._put_by.append(update)
            is_waiting_for_me = update.view.playing  # another game has begun
            if is_waiting_for_me or len(self._put_by) > MOST_PUT_BY:
                self._end_review()
        elif self._state is not State.FINISHED:
            with self._writing():
                self._tell(update)

    def _catch_up(self, state: State) -> None:
        self._state = state
        missed = self._put_by
        self._put_by = []
        for update in missed:
            self.tell(update)

    def review(self, board: Board, seat: int) -> None:
        before = self._state

        def come_back(review: asyncio.Task[None]) -> None:
            self._review = None
            if self._state is State.REVIEWING:
                self._input.open()
                self._catch_up(before)
            if not review.cancelled():
                with self._writing():
                    review.result()

        self._state = State.REVIEWING
        self._input.close()
        self._review = asyncio.create_task(self._voice.review(board, seat))
        self._review.add_done_callback(come_back)

    def _end_review(self) -> None:
        if self._review:
            self._review.cancel()

    def answer(self, lines: list[str]) -> None:
        self._voice.answer(lines)

    def advise(self, situation: Situation, options: list[Option]) -> None:
        if self._state is not State.FINISHED:
            with self._writing():
                self._voice.advise(situation, options)

    def leave(self) -> None:
        self._finish(Stopped(Exit.DONE, farewell(self._view, self._dispatcher.hosting)))

    def interrupt(self) -> None:
        """Ctrl-C, which means what /quit does."""
        if self._review:
            self._end_review()
            return
        with self._writing():
            self._ask_or_leave()

    def refuse_to_suspend(self) -> None:
        with self._writing():
            self._voice.refused(NO_SUSPENDING)

    def _ask_or_leave(self) -> None:
        question = questions.before_leaving(self._view, self._dispatcher.hosting)
        if question and self._asks and not self._has_asked:
            self._has_asked = True
            self._voice.answer(about_leaving(question))
        else:
            self.leave()

    def _tell(self, update: Update) -> None:
        before = self._view
        view = self._view = update.view
        for event in update.events:
            self._hear(event, view)
            if self._state is State.FINISHED:
                return
        if view.room != before.room:
            self._voice.room(before, view)
        self._voice.answer(invitations.news(before, view))
        self._voice.answer(deals.news_of_ssh_guests(before, view))
        self._voice.answer(company.news_of_own_place(before, view))
        self._voice.answer(about_absence(before, view, self._dispatcher.hosting))
        self._announce_turn(view)
        if view.connected:
            self._input.open()
        self._use_input()

    def _hear(self, event: Event, view: View) -> None:
        if isinstance(event, Stopped):
            self._finish(event)
            return
        self._voice.event(event, view, self._dispatcher.controls.transcript)
        match event:
            case Seated() if self._progress is Progress.OUTSIDE:
                self._progress = Progress.FIRST_GAME
            case LongWait():
                remedies = waiting.remedies(view, self._dispatcher.hosting)
                self._voice.answer(as_commands(remedies))
            case Ended():
                self._progress = Progress.LATER
                is_waiting_for_a_seat = view.seat is None and view.plan is Plan.PLAY
                if not self._stays() and (self._dispatcher.hosting or not is_waiting_for_a_seat):
                    self.leave()
            case CalledOff(signed=True) if self._progress is not Progress.OUTSIDE:
                self._progress = Progress.LATER
                if not (self._stays() or self._dispatcher.is_going_home):
                    self._finish(Stopped(Exit.LOST, CALLED_OFF))

    def _stays(self) -> bool:
        return self._stay or (self._voice.rematches and self._state is State.LIVE)

    def _announce_turn(self, view: View) -> None:
        if not view.connected:
            self._announced = None  # an open turn is told again on coming back
        is_new = view.turn_id != self._announced
        if view.situation and is_new and self._dispatcher.wants_move(view):
            self._announced = view.turn_id
            self._voice.turn(view, view.situation)

    def _line_arrived(self) -> None:
        if self._state in (State.LIVE, State.SCRIPTED):
            if isinstance(self._input.next, str):
                self._dispatcher.controls.request(SeatRequest.KEY_PRESSED)
            with self._writing():
                self._use_input()

    def _use_input(self) -> None:
        view = self._view
        on_turn = self._dispatcher.wants_move(view)
        match self._input.next:
            case Supply.ENDED if on_turn or self._needs_input_to_go_on(view):
                self.leave()
            case str(line) if view.room:
                is_move = not (commands.is_command(line) or commands.bare(line))
                if is_move and not on_turn and self._state is State.SCRIPTED:
                    if self._dispatcher.hosting and self._needs_input_to_go_on(view):
                        self.leave()  # this move would wait for a game that nothing will start
                    return
                self._input.take()
                if line or on_turn:
                    self._obey(line, view)

    def _needs_input_to_go_on(self, view: View) -> bool:
        """Between games it does, except to go on watching from a pipe, or to finish going home."""
        if self._progress is not Progress.LATER or self._dispatcher.is_going_home:
            return False
        only_watches = view.plan is Plan.WATCH and not (self._dispatcher.hosting or self._asks)
        is_between_games = view.room is not None and (view.over or view.room.game is None)
        return is_between_games and not only_watches

    def _obey(self, line: str, view: View) -> None:
        try:
            action = self._meaning(line, view)
            if action is LocalAction.LEAVE:
                self._ask_or_leave()
                return
            self._has_asked = False
            self._dispatcher.obey(action, view)
        except (Refusal, IllegalMoveError) as refusal:
            self._voice.refused(str(refusal))

    def _meaning(self, line: str, view: View) -> Action:
        if len(line.encode()) > MAX_LINE:
            raise Refusal(f"That line is longer than {MAX_LINE} bytes.")
        if commands.is_command(line):
            return commands.parse(line, view)
        if command := commands.bare(line):
            return command.read("", view)
        return Move(read_cards(line, self._dispatcher.open_turn(view)))

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """A pipe that is closed or a disk that is full ends the visit, and not as a success."""
        try:
            yield
        except OSError as error:
            parting = farewell(self._view, self._dispatcher.hosting)
            reason = f"Cannot write the output: {error.strerror}. {parting}"
            self._finish(Stopped(Exit.LOST, reason.strip()))

    def _finish(self, result: Stopped) -> None:
        self._state = State.FINISHED
        if not self._result.done():
            self._result.set_result(result)


def as_commands(answers: list[Answer]) -> list[str]:
    return [_offer(answer, commands.typed_as(answer.action)) for answer in answers]


def about_leaving(question: Question) -> list[str]:
    lines = [question.text]
    for answer in question.answers:
        typed = commands.typed_as(answer.action)
        lines.append(
            _offer(answer, f"{typed} again" if answer.action is LocalAction.LEAVE else typed)
        )
    return [*lines, "Or just carry on."]


def about_absence(before: View, view: View, hosting: bool) -> list[str]:
    """Empty unless the table has just begun to wait for someone, or its wait has changed."""
    if not (view.board and waiting.has_changed(before, view)):
        return []
    left = waiting.time_left(view, time.monotonic())
    lines = [waiting.absence(view, view.board, None if left is None else waiting.duration(left))]
    if waiting.is_newly_awaited(before, view) and (remedies := waiting.remedies(view, hosting)):
        lines += ["Waiting costs nothing but time.", *as_commands(remedies)]
    return lines


def _offer(answer: Answer, typed: str) -> str:
    return f"{answer.label}: type {typed}. {answer.price}"
