"""The table as one person sees it now. A front end draws this, and keeps no facts of its own."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from fichead_net.board.news import Closed, Drew, HandResult
from fichead_net.rules.cards import Card, Cards, rank, ranks, show, show_ranks, without
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import covers
from fichead_net.seat.view import BoardView, Hurried, LongWait, Started, Update, View
from fichead_net.ui import narration, waiting
from fichead_net.ui.model import players
from fichead_net.ui.model.motion import FRAME, Frame, Motion
from fichead_net.ui.model.status import LAST_TRICK, status
from fichead_net.ui.model.story import Story
from fichead_net.ui.model.tableau import Tableau
from fichead_net.ui.model.talk import Talk
from fichead_net.ui.model.words import Words
from fichead_net.ui.visit import Visit


class HeldCard(NamedTuple):
    """A card in my hand."""

    card: Card
    why_not: str = ""  # empty unless it is my turn, and no legal move has it


def held_cards(situation: Situation, *, my_turn: bool) -> list[HeldCard]:
    if not my_turn or situation.exchanging:
        return [HeldCard(card) for card in situation.holding]
    usable = {one for play in situation.legal_plays() for one in ranks(play)}
    return [
        HeldCard(card, "" if rank(card) in usable else _why_not(card, situation))
        for card in situation.holding
    ]


def _why_not(card: Card, situation: Situation) -> str:
    mine, best = show_ranks([card]), show_ranks(situation.hand.to_beat)
    if rank(card) in ranks(situation.holding[: len(situation.hand.to_beat)]):
        return f"House rule must-cover: you can cover {best}, so you may not play your lowest."
    if covers(situation.legal_plays()[-1], situation.hand.to_beat):
        return f"Your {mine} is too low to cover {best}, and it isn't your lowest."
    return f"You can't cover {best}, and your {mine} isn't your lowest."


class TableModel:
    """A Visit, with what must be remembered to draw it: the talk, the log, and what is moving."""

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.talk = Talk()
        self._drew: Drew | None = None  # the draw for first dealer
        self._drawn: Cards = ()  # in this hand's exchange
        self._last_held: Situation | None = None
        self._story: Story | None = None
        self._motion = Motion()

    @property
    def view(self) -> View:
        return self.visit.view

    @property
    def board_view(self) -> BoardView:
        """The view, for a page that is shown only while there is a board."""
        assert self.view.board
        return self.view

    def take(self, update: Update, *, motion: bool) -> None:
        before = self.view
        self.visit.take(update)
        self.talk.hear(before, update)
        self._motion.hear(update, time.monotonic(), wanted=motion)
        for event in update.events:
            if isinstance(event, Started):
                self._story = None
            elif isinstance(event, Drew):
                self._drew = event
        self._note_cards_drawn(update.view.situation)

    @property
    def frame(self) -> Frame:
        return self._motion.frame(time.monotonic())

    @property
    def next_change(self) -> float | None:
        """Seconds until something changes with time alone. None if nothing will."""
        return FRAME if self.frame.moving else players.next_tick(self.view, time.monotonic())

    @property
    def in_suspense(self) -> bool:
        """Whether the last cards are being turned over, so that nothing may give the result."""
        board = self.view.board
        is_showdown = board is not None and isinstance(players.last_result(board), Closed)
        return is_showdown and self.frame.turned is not None

    def tableau(self) -> Tableau:
        return players.table_of(self.board_view, self._drew, self.frame, time.monotonic())

    def hand(self) -> list[HeldCard] | None:
        """My cards. None if I am watching, or am out and my last hand is no longer on show."""
        view = self.board_view
        if view.situation:
            return held_cards(view.situation, my_turn=self.visit.wants_move)
        result = players.last_result(view.board)
        return [] if view.seat in (result.before if result else view.board.game).live else None

    def status(self) -> Words:
        """What I may do now, or else what is being waited for."""
        view = self.board_view
        board = view.board
        if self.in_suspense and view.connected and not view.over:
            return Words(LAST_TRICK, "strong")
        said = status(view, self._drew, time.monotonic())
        is_news = self._drawn and not (board.hand.tricks_so_far or view.my_turn or view.awaited)
        if is_news and board.is_dealt:
            return said._replace(text=f"You drew {show(self._drawn)}. {said.text}")
        return said

    def effect_of(self, cards: Cards) -> str:
        """What moving these cards would do. Raises Refusal or IllegalMoveError."""
        situation = self.visit.open_turn()
        situation.after(cards)
        return narration.effect(cards, situation)

    def hands_shown(self) -> Sequence[HandResult]:
        results = self.view.board.results if self.view.board else []
        return results[:-1] if self.in_suspense else results

    def play_so_far(self) -> Sequence[Words]:
        board = self.view.board
        if board is None:
            return ()
        self._story = self._story or Story(board.names, self.view.seat)
        return self._story.entries(board, in_suspense=self.in_suspense)

    def _note_cards_drawn(self, now: Situation | None) -> None:
        """Work out the cards that I drew. No event names them, since they are secret."""
        if now is None:
            return
        then = self._last_held
        self._last_held = now
        if then is None or then.game != now.game or not now.discarded:
            self._drawn = ()
        elif drawn := without(now.holding, then.holding):
            self._drawn = drawn


def has_moved_on(before: View, view: View) -> bool:
    """Whether anything has changed that a refusal, a hint or the bell could be about."""

    def moment(view: View) -> object:
        stage = view.board.stage if view.board else None
        paused = view.room is not None and view.room.paused
        return view.turn_id, stage, view.my_turn, view.connected, paused

    return moment(before) != moment(view)


def outdates_messages(before: View, update: Update) -> bool:
    """Whether a refusal or a hint that is on show would now be stale, or would hide news."""
    is_urgent = any(isinstance(event, Hurried | LongWait) for event in update.events)
    view = update.view
    return is_urgent or waiting.is_newly_awaited(before, view) or has_moved_on(before, view)


def wants_attention(before: View, update: Update) -> bool:
    """Whether it is worth a bell or a buzz."""
    view = update.view
    is_new_turn = view.my_turn and has_moved_on(before, view)
    return is_new_turn or any(narration.rings(event, view) for event in update.events)


def title_for(view: View) -> str:
    """The title of the window or the tab."""
    return "Your turn! Fichead" if view.my_turn else "Fichead"
