"""The few things that move on the screen, and when.

The table already pauses after a trick and after a hand (table/pacing.py). Motion only fills those
pauses: what is drawn is a function of the latest View and of its age, so nothing is queued and no
key waits. If the game moves on first, the motion is simply never finished.
"""

from enum import Enum, auto
from typing import NamedTuple

from fichead_net.board.news import Closed, Ended, TrickWon
from fichead_net.seat.view import Practising, Started, Update, View

FRAME = 0.05  # seconds between redraws while something moves

# Durations, as multiples of the table's pace (`Room.pace_ms`).
SWEEP = 1.8  # until a trick that has been taken is cleared
TURNING = 2.2  # for all the last cards to be turned over, at most
EACH_CARD = 0.6  # for one of them, at most
SUSPENSE = 0.5  # after the last of them
SCORING = 0.8  # for the losing card to reach its pile
CHEERING = 4.0  # for the winner


class Occasion(Enum):
    """What sets something moving."""

    TRICK = auto()
    HAND = auto()
    GAME = auto()


_OCCASIONS: dict[type, Occasion] = {
    TrickWon: Occasion.TRICK,
    Closed: Occasion.HAND,
    Ended: Occasion.GAME,
}


class Frame(NamedTuple):
    """How far things have got. The defaults are a screen with no motion."""

    swept: bool = False  # whether the trick that was just taken has been cleared away
    turned: int | None = None  # how many last cards show, until the result is given
    scored: float = 1  # how far the losing card has slid to its pile, from 0 to 1
    cheer: float | None = None  # from 0 to 1, while the winner is cheered
    moving: bool = False


STILL = Frame()


class Motion:
    """Times the animation for the latest trick, hand or game to end."""

    def __init__(self) -> None:
        self._occasion: Occasion | None = None
        self._began = 0.0
        self._pace = 0.0
        self._players = 0

    def hear(self, update: Update, now: float, *, wanted: bool) -> None:
        for event in update.events:
            if occasion := _OCCASIONS.get(type(event)):
                self._occasion = occasion
                self._began = now
                self._pace = _pace_of(update.view, occasion) if wanted else 0
            if isinstance(event, Closed):
                self._players = len(event.showdown.plays)
        if any(isinstance(event, Started) for event in update.events):
            self._occasion = None  # I am catching up, so these events are too old to animate

    def frame(self, now: float) -> Frame:
        if self._occasion is None or not self._pace:
            return STILL
        age = (now - self._began) / self._pace
        match self._occasion:
            case Occasion.TRICK:
                return Frame(swept=age >= SWEEP, moving=age < SWEEP)
            case Occasion.HAND:
                return showdown_frame(age, self._players)
            case Occasion.GAME:
                return Frame(cheer=age / CHEERING, moving=True) if age < CHEERING else STILL


def showdown_frame(age: float, players: int) -> Frame:
    """
    >>> [showdown_frame(age, players=2).turned for age in (0, 0.7, 1.3, 2)]
    [0, 1, 2, None]
    """
    each = min(EACH_CARD, TURNING / players)
    scoring_for = age - each * players - SUSPENSE
    if scoring_for < 0:
        return Frame(turned=min(players, int(age / each)), moving=True)
    return Frame(scored=scoring_for / SCORING, moving=True) if scoring_for < SCORING else STILL


def _pace_of(view: View, occasion: Occasion) -> float:
    """The pace in seconds. Nothing moves once only bots are left in, as the table then hurries."""
    if isinstance(view, Practising):
        return view.pace
    if view.board is None or view.room is None:
        return 0
    board = view.board
    playing = board.closed[-1].layout.hand if occasion is Occasion.HAND else board.hand
    if occasion is not Occasion.GAME and board.bots.issuperset(playing.order):
        return 0
    return view.room.pace_ms / 1000
