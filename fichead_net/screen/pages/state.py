"""What the pages of one visit to a table share, and what such a page is."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Protocol

from msgspec import Struct

from fichead_net.screen.toolkit.keys import Press
from fichead_net.screen.toolkit.paint import Line, wrap
from fichead_net.screen.widgets.bars import Hint, enter, hotkey, key_line
from fichead_net.screen.widgets.editor import ChatLine
from fichead_net.screen.widgets.log import Log
from fichead_net.screen.widgets.score_sheet import side_pane
from fichead_net.seat.view import Practising, Update, View, Warned
from fichead_net.ui.actions import Action, LocalAction
from fichead_net.ui.forms import Cursor
from fichead_net.ui.model.table import TableModel, outdates_messages
from fichead_net.ui.visit import Visit, why_no_review

TALK_UNDER_A_COVER = 2  # lines


class SecondPress(Enum):
    """What the same key will do if it is pressed again, and no other comes between."""

    LEAVE = auto()
    KEEP_ALL = auto()
    SAY = auto()


class Flash(Struct, frozen=True):
    """Words in place of a page's usual status, until the next key."""

    text: str
    style: str
    offer: SecondPress | None = None


class ScreenState(TableModel):
    """The table model, and the panes, lines and messages that the pages of one visit share."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.talk_pane = Log(lambda: self.talk.entries)
        self.log_pane = Log(self.play_so_far)
        self.menu_cursor = Cursor()
        self.chat = ChatLine()
        self.message: Flash | None = None
        self.offered: SecondPress | None = None  # the offer of the message just dismissed
        self.draws_codes = True  # whether a QR code on this terminal would scan
        self.warning = ""  # stays in sight until it is cleared

    @property
    def review_key(self) -> list[Hint]:
        """The key line's hint for a review, if there can be one now."""
        return [] if why_no_review(self.view) else [hotkey(LocalAction.REVIEW)]

    @property
    def has_speech(self) -> bool:
        """Whether someone is speaking in the lines that would show under another page."""
        return self.talk.has_speech(TALK_UNDER_A_COVER)

    @property
    def said(self) -> Flash | None:
        if stopped := self.visit.last_word:
            return Flash(stopped.reason, "bad" if stopped.exit else "note strong")
        return self.message

    def take(self, update: Update, *, motion: bool) -> None:
        about_the_play = self.message and self.message.offer not in (
            SecondPress.LEAVE,
            SecondPress.SAY,
        )
        if about_the_play and outdates_messages(self.view, update):
            self.message = None
        super().take(update, motion=motion)
        for event in update.events:
            if isinstance(event, Warned):
                self.warning = event.text

    def dismiss_message(self) -> None:
        self.offered = self.message.offer if self.message else None
        self.message = None

    def paint_message(self, width: int) -> list[Line]:
        return wrap(self.said.text, width, self.said.style) if self.said else []

    def paint_side(self, width: int, height: int) -> list[Line]:
        """The score sheet and the log, for a window that has room beside the table."""
        view = self.board_view
        pane = side_pane(view.board, self.hands_shown(), view.seat, self.log_pane.paint)
        return pane(width, height)

    def paint_entry(self, entry: Line) -> Line:
        """A page's line for typing, unless there is no longer anyone to hear."""
        return [] if self.visit.last_word else entry

    def paint_keys(self, hints: Sequence[Hint], width: int) -> Line:
        """A page's key line, unless leaving is all that is left."""
        if self.visit.last_word:
            hints = [
                *self.review_key,
                enter("go on" if isinstance(self.view, Practising) else "leave"),
            ]
        return key_line(hints, width)


class OpenMenu(Struct, frozen=True):
    """The outcome of Escape on a page that has no use of its own for it."""


class TablePage(Protocol):
    """A page of the visit. It is made from the ScreenState, and lasts for one lobby or one game."""

    def hear(self, before: View, update: Update) -> None:
        """Take note of an update, which the model already has. Most pages need not."""
        return

    @property
    def is_typing(self) -> bool:
        """Whether the next character belongs to a line of text, whatever key it is."""
        return True

    def scroll(self, press: Press) -> None:
        """Scroll whatever this page has beside the talk. Most have nothing."""
        return

    def unsent(self) -> str:
        """Words typed outside the chat line, which go there when this page gives way."""
        return ""

    def press(self, press: Press) -> Action | OpenMenu | None:
        """What the key means, if it means more than a change on this page. Raises Refusal."""

    def paint(self, width: int, height: int) -> list[Line]: ...
