"""Playing a line at a time on standard input: what plain and JSON modes share."""

import asyncio
import signal
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import ExitStack, contextmanager
from enum import Enum, auto
from typing import Protocol

from fichead_net.board.board import Board, TurnId
from fichead_net.board.news import Ended
from fichead_net.bots.search import RatedMove
from fichead_net.lines.input import (
    MAX_LINE,
    LineInput,
    LineSource,
    Supply,
)
from fichead_net.lines.output import OutputError
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import IllegalMoveError
from fichead_net.seat.view import (
    CalledOff,
    Event,
    Exit,
    LongWait,
    Plan,
    Practising,
    Stopped,
    Update,
    View,
)
from fichead_net.ui import answers, commands, company, deals, invitations, waiting
from fichead_net.ui.actions import Action, LocalAction, Manual, PlayCards
from fichead_net.ui.forms import Refusal, Start
from fichead_net.ui.narration import CALLED_OFF, NO_SUSPENDING, farewell
from fichead_net.ui.parse_move import read_cards
from fichead_net.ui.questions import PricedAction, Question
from fichead_net.ui.visit import Visit

MOST_PUT_BY = 5000  # updates held back during a review, which is several whole games' worth


class Voice(Protocol):
    """How a front end puts things. Any method may raise OSError, if the output fails."""

    rematches: bool  # whether to stay when a game is over

    def event(self, event: Event, visit: Visit) -> None: ...

    def room(self, before: View, view: View) -> None: ...

    def turn(self, view: View, situation: Situation) -> None: ...

    def refused(self, reason: str) -> None: ...

    def answer(self, lines: list[str]) -> None: ...

    def advise(self, situation: Situation, options: list[RatedMove]) -> None: ...


class VisitStage(Enum):
    """Where a LineFront is in its one visit to a table."""

    STARTING = auto()  # there are no controls yet, so updates are held back
    LIVE = auto()  # each line is acted on as it comes, and a move out of turn is refused
    SCRIPTED = auto()  # each move waits for a turn
    REVIEWING = auto()  # the review has the input and the output, so updates are held back
    FINISHED = auto()


class LineFront:
    """Tells a game through a Voice, and obeys the lines of standard input."""

    def __init__(
        self,
        voice: Voice,
        source: LineSource,
        review: Callable[[Board, int], Coroutine[None, None, None]],
        *,
        stay: bool = False,
        asks: bool = False,
    ) -> None:
        """With `stay` even a script goes on to the next game. `asks` is for a person who is typing
        at this computer's terminal. `review` has the input to itself until it returns.
        """
        self._voice = voice
        self._show_review = review
        self._stay = stay
        self._asks = asks
        self._has_seen_an_end = False  # of a game
        self.visit = Visit(self, asks=asks)
        self._guests_told_of = deals.NewsOfHostsGuests()
        self._state = VisitStage.STARTING
        self._put_by: list[Update] = []
        self._review: asyncio.Task[None] | None = None
        self._announced: tuple[bytes, TurnId] | None = None
        self._signals = ExitStack()
        self._input = LineInput(source, self._line_arrived)

    async def run(self, start: Start) -> Stopped:
        try:
            if self._asks:  # a person may yet be asked for a password, so read no input for now
                self._signals.enter_context(catching("SIGINT", self._interrupt))
            else:
                self._input.open()
            self.visit.controls = await start(self.tell)
            self._catch_up(
                VisitStage.SCRIPTED if await self._input.is_script() else VisitStage.LIVE
            )
            return await self.visit.result
        finally:
            self._state = VisitStage.FINISHED
            self._input.close()
            self._end_review()
            self._signals.close()

    def tell(self, update: Update) -> None:
        if self._state in (VisitStage.STARTING, VisitStage.REVIEWING):
            self._put_by.append(update)
            is_waiting_for_me = update.view.playing  # another game has begun
            if is_waiting_for_me or len(self._put_by) > MOST_PUT_BY:
                self._end_review()
        elif not self.visit.result.done():
            with self._writing():
                self._tell(update)

    def _catch_up(self, state: VisitStage) -> None:
        self._state = state
        missed = self._put_by
        self._put_by = []
        for update in missed:
            self.tell(update)

    def review(self, board: Board, seat: int) -> None:
        before = self._state

        def come_back(review: asyncio.Task[None]) -> None:
            self._review = None
            if self._state is VisitStage.REVIEWING:
                self._input.open()
                self._catch_up(before)
            if not review.cancelled():
                with self._writing():
                    review.result()

        self._state = VisitStage.REVIEWING
        self._input.close()
        self._review = asyncio.create_task(self._show_review(board, seat))
        self._review.add_done_callback(come_back)

    def _end_review(self) -> None:
        if self._review:
            self._review.cancel()

    def answer(self, lines: list[str]) -> None:
        self._voice.answer(lines)

    def show_manual(self, part: Manual) -> None:
        view = self.visit.view
        if part is Manual.RULES:
            self.answer([f"{title}. {text}" for title, text in answers.rules(view)])
        elif part is Manual.INVITATION:
            self.answer(invitations.in_full(view))
        else:
            self.answer([f"{how}: {what}." for how, what in commands.described(view)])

    def ask(self, question: Question) -> None:
        """Put a question, with its answers as commands, so that no line is taken by surprise."""
        offers = [
            _offer(one, again=one.action is question.asked_before) for one in question.answers
        ]
        self.answer([question.text, *offers, "Or just carry on."])

    def advise(self, situation: Situation, options: list[RatedMove]) -> None:
        with self._writing():
            self._voice.advise(situation, options)

    def _interrupt(self) -> None:
        """Handle Ctrl-C, which means what /quit does."""
        if self._review:
            self._end_review()
            return
        with self._writing():
            self.visit.act(LocalAction.LEAVE)

    def _refuse_to_suspend(self) -> None:
        with self._writing():
            self._voice.refused(NO_SUSPENDING)

    def _tell(self, update: Update) -> None:
        before = self.visit.view
        view = update.view
        self.visit.take(update)
        if self._asks and view.is_relied_on and not before.is_relied_on:
            self._signals.enter_context(catching("SIGTSTP", self._refuse_to_suspend))
        for event in update.events:
            self._hear(event, view)
            if self.visit.result.done():
                return
        if view.room != before.room:
            self._voice.room(before, view)
        self._voice.answer(invitations.news(before, view))
        self._voice.answer(self._guests_told_of.news(view))
        self._voice.answer(company.news_of_own_place(before, view))
        self._voice.answer(about_absence(before, view))
        self._announce_turn(view)
        if view.connected:
            self._input.open()
        self._use_input()

    def _hear(self, event: Event, view: View) -> None:
        if isinstance(event, Stopped):
            self.visit.finish(event)
            return
        self._voice.event(event, self.visit)
        match event:
            case LongWait():
                remedies = waiting.remedies(view)
                self._voice.answer([_offer(one) for one in remedies])
            case Ended():
                self._has_seen_an_end = True
                is_waiting_for_a_seat = view.seat is None and view.plan is Plan.PLAY
                if not self._stays() and (view.host or not is_waiting_for_a_seat):
                    self._leave()
            case CalledOff(signed=True, was_saved=False):
                self._has_seen_an_end = True
                if not (self._stays() or self.visit.is_going_home):
                    self.visit.finish(Stopped(Exit.LOST, CALLED_OFF))

    def _stays(self) -> bool:
        return self._stay or (self._voice.rematches and self._state is VisitStage.LIVE)

    def _announce_turn(self, view: View) -> None:
        if not view.connected:
            self._announced = None  # an open turn is told again on coming back
        is_new = view.turn_id != self._announced
        if view.situation and is_new and self.visit.wants_move:
            self._announced = view.turn_id
            self._voice.turn(view, view.situation)

    def _line_arrived(self) -> None:
        if self._state in (VisitStage.LIVE, VisitStage.SCRIPTED) and not self.visit.result.done():
            if isinstance(self._input.next, str):
                self.visit.note_key()
            with self._writing():
                self._use_input()

    def _use_input(self) -> None:
        view = self.visit.view
        on_turn = self.visit.wants_move
        match self._input.next:
            case Supply.ENDED if on_turn or self._needs_input_to_go_on(view):
                self._leave()
            case str(line) if view.room or isinstance(view, Practising):
                is_move = not (commands.is_command(line) or commands.bare(line))
                if is_move and not on_turn and self._state is VisitStage.SCRIPTED:
                    if view.host and self._needs_input_to_go_on(view):
                        self._leave()  # this move would wait for a game that nothing will start
                    return
                self._input.take()
                if line or on_turn:
                    self._obey(line)

    def _needs_input_to_go_on(self, view: View) -> bool:
        """Whether nothing more will happen without a typed line, as is usual between games."""
        if not self._has_seen_an_end or self.visit.is_going_home:
            return False
        only_watches = view.plan is Plan.WATCH and not (view.host or self._asks)
        is_between_games = view.room is not None and (view.over or view.room.game is None)
        return is_between_games and not only_watches

    def _obey(self, line: str) -> None:
        try:
            self.visit.act(self._meaning(line))
        except (Refusal, IllegalMoveError) as refusal:
            self._voice.refused(str(refusal))

    def _meaning(self, line: str) -> Action:
        if len(line.encode()) > MAX_LINE:
            raise Refusal(f"That line is longer than {MAX_LINE} bytes.")
        if commands.is_command(line):
            return commands.parse(line)
        if command := commands.bare(line):
            return command.read("")
        return PlayCards(read_cards(line, self.visit.open_turn()))

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """End the visit as a failure if the output is closed or full."""
        try:
            yield
        except (OSError, OutputError) as error:
            cause = (
                f"Cannot write the output: {error.strerror}."
                if isinstance(error, OSError)
                else error
            )
            self.visit.finish(Stopped(Exit.LOST, f"{cause} {farewell(self.visit.view)}".strip()))

    def _leave(self) -> None:
        self.visit.finish(Stopped(Exit.DONE, farewell(self.visit.view)))


def about_absence(before: View, view: View) -> list[str]:
    """What to say of a wait that has just begun or changed, if one has."""
    if not (view.history and waiting.has_changed(before, view)):
        return []
    left = waiting.time_left(view, time.monotonic())
    lines = [waiting.absence(view, None if left is None else waiting.duration(left))]
    if waiting.is_newly_awaited(before, view) and (remedies := waiting.remedies(view)):
        lines += ["Waiting costs nothing but time.", *map(_offer, remedies)]
    return lines


def _offer(answer: PricedAction, *, again: bool = False) -> str:
    typed = commands.typed_as(answer.action) + (" again" if again else "")
    return f"{answer.label}: type {typed}. {answer.price}"


@contextmanager
def catching(name: str, handler: Callable[[], None]) -> Iterator[None]:
    """Have a signal, such as Ctrl-C, call `handler` on the loop, if this system has it."""
    number = getattr(signal, name, None)
    if number is None or signal.getsignal(number) is signal.SIG_IGN:
        yield
        return
    loop = asyncio.get_running_loop()
    usual = signal.signal(number, lambda number, frame: loop.call_soon_threadsafe(handler))
    try:
        yield
    finally:
        signal.signal(number, usual)
