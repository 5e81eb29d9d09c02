"""What the pages of one visit to a table share, and what such a page is."""

import time
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from typing import Protocol

from msgspec import Struct

from fichead_net.board.news import Closed, Drew, HandResult
from fichead_net.rules.cards import Cards, without
from fichead_net.rules.situation import Situation
from fichead_net.screen.toolkit.keys import Press
from fichead_net.screen.toolkit.paint import Line, wrap
from fichead_net.screen.widgets.editor import ChatLine
from fichead_net.screen.widgets.key_line import Hint, enter, hotkey, key_line
from fichead_net.screen.widgets.log import Entry, Log
from fichead_net.screen.widgets.menu import Cursor
from fichead_net.screen.widgets.score_sheet import side_pane
from fichead_net.seat.view import Hurried, LongWait, Started, Update, View, Warned
from fichead_net.ui import waiting
from fichead_net.ui.actions import Action, LocalAction
from fichead_net.ui.model import players
from fichead_net.ui.model.motion import Frame, Motion
from fichead_net.ui.model.story import Story
from fichead_net.ui.model.talk import Talk
from fichead_net.ui.visit import Dispatcher, why_no_review


class Offer(Enum):
    """What the same key will do if it is pressed again, and no other comes between."""

    LEAVE = auto()
    KEEP_ALL = auto()
    SAY = auto()


class Message(Struct, frozen=True):
    """Said in place of a page's usual status, until the next key."""

    text: str
    style: str
    offer: Offer | None = None


class Model:
    """The latest View, and the little that the screen remembers beside it."""

    def __init__(self, dispatcher: Dispatcher, invitations: Sequence[tuple[str, str]]) -> None:
        self._dispatcher = dispatcher
        self.hosting = dispatcher.hosting
        self.invitations = invitations  # an address for friends, and the network it is for
        self.view = View()
        self.talk = Talk(self.hosting)
        self.log = Log()  # the pane that shows the play so far
        self.menu_cursor = Cursor()
        self.chat = ChatLine()
        self.drew: Drew | None = None
        self.message: Message | None = None
        self.offered: Offer | None = None  # by the message that the present key has dismissed
        self.last_word: Message | None = None  # once the table has gone for good
        self.warning = ""  # stays in sight until it is cleared
        self.warnings: Counter[bytes | None] = Counter()  # by game
        self.drawn: Cards = ()  # in this hand's exchange
        self._last_held: Situation | None = None
        self._story: Story | None = None
        self._motion = Motion()

    @property
    def wants_move(self) -> bool:
        return self._dispatcher.wants_move(self.view)

    @property
    def review_key(self) -> list[Hint]:
        """Empty if there can be no review now."""
        return [] if why_no_review(self.view) else [hotkey(LocalAction.REVIEW)]

    def open_turn(self) -> Situation:
        """Raises Refusal unless a move is wanted now."""
        return self._dispatcher.open_turn(self.view)

    @property
    def said(self) -> Message | None:
        return self.last_word or self.message

    @property
    def frame(self) -> Frame:
        return self._motion.frame(time.monotonic())

    @property
    def in_suspense(self) -> bool:
        """Whether the last cards are being turned over, so that nothing may give the result."""
        board = self.view.board
        is_showdown = board is not None and isinstance(players.last_result(board), Closed)
        return is_showdown and self.frame.turned is not None

    def hands_shown(self) -> Sequence[HandResult]:
        results = self.view.board.results if self.view.board else []
        return results[:-1] if self.in_suspense else results

    def play_so_far(self) -> Sequence[Entry]:
        board = self.view.board
        if board is None:
            return ()
        self._story = self._story or Story(board.names, self.view.seat)
        return self._story.entries(board, in_suspense=self.in_suspense)

    def take(self, update: Update, *, motion: bool) -> None:
        before = self.view
        view = self.view = update.view
        self.talk.hear(before, update)
        self._motion.hear(update, time.monotonic(), wanted=motion)
        for event in update.events:
            if isinstance(event, Started):
                self._story = None
            elif isinstance(event, Drew):
                self.drew = event
            elif isinstance(event, Warned):
                self.warning = event.text
                self.warnings[view.room.game if view.room else None] += 1
        self._note_cards_drawn(view.situation)

        about_the_play = self.message and self.message.offer not in (Offer.LEAVE, Offer.SAY)
        hides_news = waiting.is_newly_awaited(before, view) or any(
            isinstance(event, Hurried | LongWait) for event in update.events
        )
        if about_the_play and (hides_news or has_moved_on(before, view)):
            self.message = None

    def dismiss_message(self) -> None:
        self.offered = self.message.offer if self.message else None
        self.message = None

    def paint_message(self, width: int) -> list[Line]:
        return wrap(self.said.text, width, self.said.style) if self.said else []

    def paint_side(self, width: int, height: int) -> list[Line]:
        """The score sheet and the log, for a window that has room beside the table."""
        assert self.view.board
        self.log.show(self.play_so_far())
        pane = side_pane(self.view.board, self.hands_shown(), self.view.seat, self.log.paint)
        return pane(width, height)

    def paint_entry(self, entry: Line) -> Line:
        """A page's line for typing, unless there is no longer anyone to hear."""
        return [] if self.last_word else entry

    def paint_keys(self, hints: Sequence[Hint], width: int) -> Line:
        """A page's key line, unless leaving is all that is left."""
        return key_line([*self.review_key, enter("leave")] if self.last_word else hints, width)

    def _note_cards_drawn(self, now: Situation | None) -> None:
        """No event names them, since they are secret: they show only as a change of holding."""
        if now is None:
            return
        then = self._last_held
        self._last_held = now
        if then is None or then.game != now.game or not now.discarded:
            self.drawn = ()
        elif drawn := without(now.holding, then.holding):
            self.drawn = drawn


def has_moved_on(before: View, view: View) -> bool:
    """Whether anything has changed that a refusal, a hint or the bell could be about."""

    def moment(view: View) -> object:
        stage = view.board.stage if view.board else None
        paused = view.room is not None and view.room.paused
        return view.turn_id, stage, view.my_turn, view.connected, paused

    return moment(before) != moment(view)


class OpenMenu(Struct, frozen=True):
    """A page had no use of its own for Escape."""


class TablePage(Protocol):
    """A page of the visit. It is made from the Model, and lasts for one lobby or one game."""

    def hear(self, before: View, update: Update) -> None:
        """The model has taken an update. Most pages keep nothing that this could outdate."""
        return

    @property
    def is_typing(self) -> bool:
        """Whether the next character belongs to a line of text, whatever key it is."""
        return True

    def scroll(self, press: Press) -> None:
        """A page key or the wheel has scrolled the talk. Most pages have nothing else to move."""
        return

    def unsent(self) -> str:
        """Words typed outside the chat line, which go there when this page gives way."""
        return ""

    def press(self, press: Press) -> Action | OpenMenu | None:
        """What the key means, if it means more than a change on this page. Raises Refusal."""

    def paint(self, width: int, height: int) -> list[Line]: ...
