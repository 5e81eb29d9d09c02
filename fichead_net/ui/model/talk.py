"""Table talk: what people say, what the table says to them, and the bots' odd remark."""

import time
from collections import deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fichead_net.board.news import Closed, Dealt, Ended, Exchanged, Noted, Played
from fichead_net.seat.view import (
    CalledOff,
    CodeGiven,
    Disconnected,
    Event,
    Hurried,
    InGame,
    LongWait,
    Practising,
    Seated,
    Started,
    Update,
    View,
    Warned,
)
from fichead_net.ui import company, deals, invitations, narration
from fichead_net.ui.model import banter
from fichead_net.ui.model.words import Words
from fichead_net.wire.messages import Chat, Notice, Nudged

KEPT = 1000  # lines
RECENT = 40

# The events that are told here. The play itself is on the table, and in the log.
_STYLES: dict[type, str] = {
    Notice: "note",
    Disconnected: "doubt",
    Noted: "doubt",
    Nudged: "turn",
    Hurried: "doubt",
    CalledOff: "doubt strong",
    Warned: "bad strong",
}


class Said(NamedTuple):
    """A line, with its number in the visit and the time that it came."""

    number: int
    words: Words
    at: float


class Talk:
    """The lines of talk. It lasts for the whole visit, through every game and page."""

    def __init__(self) -> None:
        self.entries: Sequence[Words] = ()  # replaced whole on each change
        self.recent: deque[Said] = deque(maxlen=RECENT)
        self.since_the_end: Sequence[Words] = ()  # entries since a game ended, and its last chat
        self._remarks: set[banter.Remark] = set()
        self._guests_told_of = deals.NewsOfHostsGuests()
        self._people_are_talking = False  # since the last deal
        self._passing: deque[str] = deque(maxlen=KEPT)  # lines to remove when this hand closes

    def add(self, lines: Iterable[str], style: str = "", speaker: str = "") -> None:
        if new := [Words(line, style, speaker) for line in lines]:
            self.entries = [*self.entries, *new][-KEPT:]
            self.since_the_end = [*self.since_the_end, *new][-KEPT:]
            first = self.recent[-1].number + 1 if self.recent else 0
            self.recent += [Said(at, one, time.monotonic()) for at, one in enumerate(new, first)]

    def has_speech(self, lines: int) -> bool:
        """Whether someone is speaking in the last few lines."""
        return any(entry.speaker for entry in self.entries[-lines:])

    def from_people(self) -> list[Words]:
        """What people have said, without the bots' remarks or the table's notes."""
        return [entry for entry in self.entries if entry.speaker and not entry.style]

    def hear(self, before: View, update: Update) -> None:
        view = update.view
        is_catching_up = any(isinstance(event, Started) for event in update.events)
        for event in update.events:
            self._tell(event, view)
            if view.history and isinstance(event, Dealt | Ended) and not is_catching_up:
                self._let_a_bot_speak(view)
        self.add(narration.changes(before.room, view.room), "doubt")
        is_a_latecomer = view.seat is None and company.game_is_on(view)  # the status line says so
        has_just_come = before.room is None and view.board is None  # and the lobby says so
        if view.name and not (is_a_latecomer or has_just_come):
            self.add(company.news_of_own_place(before, view), "note")
        self.add(self._guests_told_of.news(view), "note")
        if view.name and not view.host:
            self.add(deals.news_of_deal(before, view), "doubt strong")
        if view.board and view.name:  # the lobby and the host's view show invitations themselves
            self.add(invitations.news(before, view), "note")
        elif view.name and view.host and view.host.hosting.party and invitations.news(before, view):
            self.add(
                ["The host's view is in your browser. If not, /table has its address."], "note"
            )

    def _tell(self, event: Event, view: View) -> None:
        match event:
            case Chat(name, text):
                self.add([text], speaker=name)
                self._people_are_talking = True
            case Notice() if isinstance(view, Practising):  # the teacher, who says a lot
                self.add(narration.narrate(event, view))
            case Notice() if view.board is None:
                self._add_in_passing(narration.narrate(event, view), "note")
            case CodeGiven():  # only the code: questions.about_trust says the rest
                self.add(narration.narrate(event, view)[-1:], "note")
            case Seated() | LongWait():
                self._add_in_passing(narration.narrate(event, view), "faint")
            case Disconnected() if company.game_is_on(view):  # the status line says the rest
                self._add_in_passing(["The table went out of reach."], "doubt")
            case Started() if view.board and not view.board.results:
                self._add_in_passing(narration.table_mark(view), "note")
            case Played() | Exchanged() if event.seat == view.seat and isinstance(view, Practising):
                self.entries = ()  # the teacher's words were about that move
            case Played() | Exchanged() if event.seat == view.seat and event.stand_in:
                self._add_in_passing(narration.moved_for_me(event, view), "doubt")
            case Exchanged():
                self._add_in_passing(narration.missed_swap(event, view), "note")
            case Ended():
                self.since_the_end = [one for one in self.entries[-2:] if one in self.from_people()]
            case Closed():
                self._forget_what_was_passing()
                if not event.proven:
                    self.add([narration.check_of(event, view)], "doubt")
            case _ if type(event) in _STYLES:
                self.add(narration.narrate(event, view), _STYLES[type(event)])

    def _add_in_passing(self, lines: list[str], style: str) -> None:
        self.add(lines, style)
        self._passing += lines

    def _forget_what_was_passing(self) -> None:
        if self._passing:
            self.entries = [
                one for one in self.entries if one.speaker or one.text not in self._passing
            ]
            self._passing.clear()

    def _let_a_bot_speak(self, view: InGame) -> None:
        """Add a bot's remark, once a hand's result has been seen, and never over people talking."""
        board, game = view.board, view.history.table_id
        if board.folds and board.results[-1] is board.folds[-1]:
            return  # no joke after a fold, which means that someone was away
        if board.closed:
            remark = banter.after_hand(board, board.closed[-1], game, self._remarks)
        else:
            remark = banter.greeting(board, game, self._remarks)
        if remark and not self._people_are_talking:
            self.add([remark.text], "faint", remark.name)
            self._remarks.add(remark)
        self._people_are_talking = False
