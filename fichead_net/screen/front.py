"""The full-screen front end: it chooses the page for the view, and obeys what the keys mean."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial

from fichead_net.board.board import Board
from fichead_net.bots.search import RatedMove
from fichead_net.options import Route
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import IllegalMoveError
from fichead_net.screen.chat_overlay import ChatOverlay
from fichead_net.screen.pages.finale import FinalePage
from fichead_net.screen.pages.game import GamePage
from fichead_net.screen.pages.game_over import GameOverPage
from fichead_net.screen.pages.invitation import InvitationPage
from fichead_net.screen.pages.lobby import JoiningPage, LobbyPage
from fichead_net.screen.pages.log_page import LEAF_KEYS, Leaf, LogPage, rules_page
from fichead_net.screen.pages.question import QuestionPage
from fichead_net.screen.pages.state import (
    TALK_UNDER_A_COVER,
    Flash,
    OpenMenu,
    ScreenState,
    SecondPress,
    TablePage,
)
from fichead_net.screen.toolkit.keys import Char, Key, Press
from fichead_net.screen.toolkit.page import LEAST_HEIGHT, Device, Page
from fichead_net.screen.toolkit.paint import RULED_FROM, Line, rule, spread, text, wrap
from fichead_net.screen.widgets.form import FormPage
from fichead_net.screen.widgets.log import in_full
from fichead_net.screen.widgets.reader import Reader
from fichead_net.seat.view import Cause, Practising, Stopped, Update, View
from fichead_net.ui import commands, narration, questions
from fichead_net.ui.actions import Action, LocalAction, Manual
from fichead_net.ui.coaching import advice
from fichead_net.ui.evening import finale_of
from fichead_net.ui.forms import Back, Refusal, Start
from fichead_net.ui.model.menus import table_menu
from fichead_net.ui.model.table import title_for, wants_attention
from fichead_net.ui.model.words import Words
from fichead_net.ui.questions import Question
from fichead_net.ui.visit import Visit

LEAVING = "Press ctrl-c again to leave. The game is saved, so you can come back."
LONGEST_ANSWER = 3  # sentences that go in the talk. More have a page of their own


def page_for(view: View) -> Callable[[ScreenState], TablePage]:
    if view.board:
        return GameOverPage if view.over else GamePage
    return LobbyPage if view.room else JoiningPage


Review = Callable[[Device, Board, int], Coroutine[None, None, None]]
"""Goes over one seat's hands on a device."""


class ScreenFront:
    """One visit to a table, on the screen.

    There is always one page for the view. A cover (the menu, the rules, the log or a question) may
    lie over it, and takes every key until it is settled.
    """

    def __init__(self, device: Device, review: Review) -> None:
        self._device = device
        self._show_review = review
        self.visit = Visit(self, asks=True)
        self._model = ScreenState(self.visit)
        self._page: TablePage = JoiningPage(self._model)
        self._cover: Page[Action] | None = None
        self._next_redraw: asyncio.TimerHandle | None = None
        self._to_review: tuple[Board, int] | None = None
        self._review: asyncio.Task[None] | None = None  # which has the terminal while it lasts
        self._asked_by_interrupt = False  # whether the last key was a Ctrl-C that asked to leave
        self._called_away = asyncio.Event()
        self.visit.result.add_done_callback(lambda _: self._called_away.set())

    async def run(self, start: Start) -> Stopped:
        """Show the visit until it ends. It can be left while the table is still being reached."""

        async def attend() -> None:
            try:
                self.visit.controls = await start(self.tell)
            except Exception as error:
                if not self.visit.result.done():
                    self.visit.result.set_exception(error)

        if problem := self._device.preferences.problem:
            self._model.talk.add([problem], "doubt")
        starting = asyncio.create_task(attend())
        try:
            while not self.visit.result.done():
                await self._device.show(self, self._called_away.wait())
                self._called_away.clear()
                if self._to_review:
                    await self._give_way_to_review(*self._to_review)
            return self.visit.result.result()
        finally:
            starting.cancel()
            self._device.may_suspend = True
            self._device.set_title("")

    async def _give_way_to_review(self, board: Board, seat: int) -> None:
        """Show a review while the visit goes on underneath.

        The visit's end does not cut it short.
        """
        overlay = ChatOverlay(self._device, self._model)
        review = self._review = asyncio.create_task(self._show_review(overlay, board, seat))
        try:
            await asyncio.wait([review])
        finally:
            review.cancel()
            self._review = None
            self._to_review = None
        if not review.cancelled():
            review.result()

    # From the seat.

    def tell(self, update: Update) -> None:
        before = self._model.view
        view = update.view
        self._model.take(update, motion=self._device.preferences.settings.motion)
        if page_for(view) is not page_for(before):
            self._turn_page(view)
        self._page.hear(before, update)
        for event in update.events:
            if isinstance(event, Stopped):
                self._stop(event)
        if isinstance(self._cover, QuestionPage) and self.visit.question is None:
            self._cover = None
        if self._review and view.playing:  # another game has begun, and is waiting for me
            self._review.cancel()
        if wants_attention(before, update):
            self._device.ring()
        self._device.set_title(title_for(view))
        self._device.may_suspend = not view.is_relied_on
        self._device.redraw()

    def _turn_page(self, view: View) -> None:
        if self._model.chat.is_empty:
            self._model.chat.editor.set(self._page.unsent())
        self._page = page_for(view)(self._model)

    def _stop(self, stopped: Stopped) -> None:
        self._cover = None
        view = self._model.view
        has_begun = view.room is not None or isinstance(view, Practising)
        if not (has_begun and stopped.reason) or stopped.cause is Cause.WENT_HOME:
            self.visit.leave()
        elif stopped.cause is Cause.CLOSED:
            finale = finale_of(view, stopped)
            if finale.has_a_result:
                self._page = FinalePage(self._model, finale)

    # From the terminal.

    ticking = False  # it asks for its own redraws, just when something is due to change

    def _redraw_when_due(self) -> None:
        if self._next_redraw:
            self._next_redraw.cancel()
        if (wait := self._model.next_change) is not None:
            self._next_redraw = asyncio.get_running_loop().call_later(wait, self._device.redraw)

    def paint(self, width: int, height: int) -> list[Line]:
        self._redraw_when_due()
        self._model.draws_codes = self._device.draws_codes
        if self._cover is None:
            return self._paint_page(width, height)
        if isinstance(self._cover, QuestionPage):
            return self._cover.paint(width, height)
        talk = self._talk_under(self._cover, width, height)
        *lines, keys = self._cover.paint(width, height - len(talk))
        if self._model.view.my_turn:
            lines[0] = spread(lines[0][:2], text(" It is your turn ", "prompt"), width)
        return [*lines, *talk, keys]

    def _talk_under(self, cover: Page[Action], width: int, height: int) -> list[Line]:
        """The lines of talk that stay in sight under a cover."""
        talk = self._model.talk_pane
        shows_it_all = isinstance(cover, LogPage) and cover.leaf is Leaf.TALK
        if shows_it_all or not self._model.has_speech:
            return []
        if height <= RULED_FROM:  # and so the cover has no rule of its own
            return [rule(width), *talk.paint(width, 1)]
        if height < 2 * LEAST_HEIGHT:
            return talk.paint(width, 1)
        return [*talk.paint(width, TALK_UNDER_A_COVER), rule(width)]

    def press(self, press: Press) -> None:
        self.visit.note_key()
        was_asked, self._asked_by_interrupt = self._asked_by_interrupt, False
        try:
            if press is Key.INTERRUPT and was_asked:  # whatever has changed on the screen since
                self.visit.leave()
            elif press is Key.INTERRUPT and self.visit.question and not self.visit.question.answers:
                # A notice with no answers to choose is dismissed, and Ctrl-C acts as usual.
                self._cover = self.visit.question = None
                self._interrupt()
            elif press is Key.SUSPEND:
                self._cover = self.visit.question = None
                raise Refusal(narration.NO_SUSPENDING)
            elif self._cover:
                self._press_cover(self._cover, press)
            else:
                self._model.dismiss_message()
                self._press_page(press)
        except (Refusal, IllegalMoveError) as refusal:
            self._model.message = Flash(str(refusal), "bad")

    def _paint_page(self, width: int, height: int) -> list[Line]:
        if not self._model.warning:
            return self._page.paint(width, height)
        banner = wrap(f"Warning: {self._model.warning} Esc clears this.", width, "bad strong")
        banner = banner[: height // 2]
        room = height - len(banner)
        return banner + self._page.paint(width, max(room, LEAST_HEIGHT))[-room:]

    def _press_cover(self, cover: Page[Action], press: Press) -> None:
        outcome = cover.press(press)
        if outcome is None:
            return
        self._cover = None
        if isinstance(outcome, Back):
            self.visit.question = None
        else:
            self.visit.act(outcome)

    def _press_page(self, press: Press) -> None:
        if press in (Key.PAGE_UP, Key.PAGE_DOWN):
            for pane in (self._model.talk_pane, self._model.log_pane):
                pane.scroll(1 if press is Key.PAGE_UP else -1)
            self._page.scroll(press)
        elif press in LEAF_KEYS and not self._page.is_typing:
            self._cover = LogPage(self._model, LEAF_KEYS[press])
        elif press is Key.ESCAPE and self._model.warning:
            self._model.warning = ""
        elif self.visit.last_word:
            if press in (Key.ENTER, Key.ESCAPE, Key.INTERRUPT):
                self.visit.leave()
            elif isinstance(press, Char) and commands.means(press.text, LocalAction.REVIEW):
                self.visit.act(LocalAction.REVIEW)
            else:
                self._page.scroll(press)
        elif press is Key.INTERRUPT:
            self._interrupt()
        else:
            meant = self._page.press(press)
            if isinstance(meant, OpenMenu):
                menu = table_menu(self.visit, self._device.preferences, self._model.menu_cursor)
                self._cover = FormPage[Action](menu)
            elif meant is not None:
                self.visit.act(meant)

    def _interrupt(self) -> None:
        self._asked_by_interrupt = True
        in_a_game = isinstance(self._page, GamePage)
        if questions.before_leaving(self._model.view):
            self.visit.act(LocalAction.LEAVE)
        elif in_a_game and self._model.view.history:
            self._model.message = Flash(LEAVING, "doubt", SecondPress.LEAVE)
        else:
            self.visit.leave()

    # From the visit.

    def ask(self, question: Question) -> None:
        self._cover = QuestionPage(question, self._paint_page)

    def show_manual(self, part: Manual) -> None:
        view = self._model.view
        phones = view.invitation(Route.PHONE) if part is Manual.INVITATION else None
        self._cover = InvitationPage(phones, self._model) if phones else rules_page(view)

    def answer(self, lines: list[str]) -> None:
        if len(lines) <= LONGEST_ANSWER:
            self._model.talk.add(lines, "note")
        else:
            self._cover = Reader("", partial(in_full, [Words(line) for line in lines]))

    def advise(self, situation: Situation, options: list[RatedMove]) -> None:
        if situation == self._model.view.situation:  # the game may have gone on meanwhile
            self._model.message = Flash(" ".join(advice.hint(situation, options)), "note")
            self._device.redraw()

    def review(self, board: Board, seat: int) -> None:
        self._to_review = (board, seat)
        self._called_away.set()
