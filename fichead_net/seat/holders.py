"""How a seat comes by its cards and plays them, in each kind of deal.

What a seat gives away depends on its own history alone. Nothing here answers a request.
"""

from collections.abc import Callable
from itertools import combinations
from typing import Protocol

from fichead_net.board.blind_deal import as_blind
from fichead_net.board.blind_hand import BlindHand
from fichead_net.board.board import Board, Stage
from fichead_net.board.history import Deal, History
from fichead_net.board.open_deal import as_open
from fichead_net.fairness.commitments import Secret, seal
from fichead_net.rules.cards import Cards, without
from fichead_net.rules.hand import Phase
from fichead_net.rules.situation import Situation, stand_in_discard
from fichead_net.seat.saved import Chose
from fichead_net.transcript.entries import (
    Act,
    DealKind,
    Declaration,
    Discard,
    Lay,
    Unsealed,
    unless_format_1,
)
from fichead_net.wire.messages import Reveal

Duty = Reveal | Act | Declaration


class Holder(Protocol):
    """A seat's interface to its own cards, in an open or a blind deal."""

    def plays_its_cards(self, board: Board) -> bool:
        """Whether this client makes the seat's moves in this hand. If not, the table does."""

    def situation(self, history: History) -> Situation | None:
        """The hand as this seat knows it. None while it lacks its cards."""

    def duty(self, history: History) -> Duty | None:
        """What the protocol wants of the seat now, apart from a move."""

    def act(self, history: History, chose: Chose) -> tuple[Act, Unsealed | None]:
        """A move as it is signed, and what only the table is told of it."""


class OpenHolder:
    """The Holder for an open deal, which is told its cards by the table on signed slips."""

    def __init__(self, secret: Secret, seat: int) -> None:
        self._secret = secret
        self._seat = seat
        self._discards: dict[bytes, Cards] = {}  # by seal
        self._sorted_for: Deal | None = None
        self._cards: tuple[Cards, Cards] | None = None

    def plays_its_cards(self, board: Board) -> bool:
        return self._seat not in board.leaving

    def situation(self, history: History) -> Situation | None:
        board = history.board
        if board.stage not in (Stage.MOVE, Stage.CLOSE):
            return None
        if history.deal is not self._sorted_for:  # a new slip, exchange or shuffle
            self._sorted_for = history.deal
            self._cards = self._sort_cards(history)
        if self._cards is None:
            return None
        kept, discarded = self._cards
        holding = without(kept, board.hand.played_by(self._seat))
        return Situation(board.game, board.hand, self._seat, holding, discarded)

    def duty(self, history: History) -> Duty | None:
        board = history.board
        if board.stage in (Stage.DRAW, Stage.SHUFFLE) and self._seat in board.waiting_for:
            return Reveal(board.shuffle, self._secret.links[board.shuffle])
        return None

    def act(self, history: History, chose: Chose) -> tuple[Act, Unsealed | None]:
        cards = chose.cards
        timed_out = unless_format_1(history.opening, chose.timed_out)
        if history.board.hand.phase is Phase.PLAY:
            return Lay(cards, timed_out), None
        salt = self._secret.salt(history.board.shuffle, self._seat)
        return Discard(len(cards), seal(salt, cards), timed_out), Unsealed(cards, salt)

    def _sort_cards(self, history: History) -> tuple[Cards, Cards] | None:
        """Those that the seat has kept, and those discarded. None while some are on their way."""
        slips = as_open(history.deal).slips
        if not slips or (history.board.hand.drawn_by(self._seat) and not slips[-1].drawn):
            return None
        discarded = self._discarded(history, dealt=tuple(sorted(slips[0].cards)))
        received = sorted([card for slip in slips for card in slip.cards])
        return without(received, discarded), discarded

    def _discarded(self, history: History, dealt: Cards) -> Cards:
        """The cards that I discarded, worked out from the seal so that no crash can lose them."""
        board = history.board
        place = board.hand.order.index(self._seat)
        if place >= len(board.hand.exchanges):
            return ()
        count = board.hand.exchanges[place].count
        if board.steps[place].stand_in:
            return stand_in_discard(dealt, count)
        sealed = as_open(history.deal).seals[place]
        if sealed not in self._discards:
            salt = self._secret.salt(board.shuffle, self._seat)
            found = (cards for cards in combinations(dealt, count) if seal(salt, cards) == sealed)
            self._discards[sealed] = next(found, ())
        return self._discards[sealed]


class BlindHolder:
    """The Holder for a blind deal, which unlocks its own cards with the other seats' keys."""

    def __init__(self, secret: Secret, seat: int) -> None:
        self._secret = secret
        self._seat = seat
        self._hand: BlindHand | None = None  # of the latest shuffle

    def plays_its_cards(self, board: Board) -> bool:
        return self._seat not in board.held

    def situation(self, history: History) -> Situation | None:
        if not self.plays_its_cards(history.board):
            return None
        return self._hand_in(history).situation(history)

    def duty(self, history: History) -> Duty | None:
        board = history.board
        if self._seat in board.held and as_blind(history.deal).has_locked(board, self._seat):
            return None  # the table plays this hand; I take over by locking in the next
        if board.stage in (Stage.DRAW, Stage.CLOSE) and self._seat in board.waiting_for:
            return Reveal(board.shuffle, self._secret.links[board.shuffle])
        return self._hand_in(history).duty(history)

    def act(self, history: History, chose: Chose) -> tuple[Act, Unsealed | None]:
        return self._hand_in(history).move(history, chose.cards, chose.timed_out), None

    def _hand_in(self, history: History) -> BlindHand:
        shuffle = history.board.shuffle
        if self._hand is None or self._hand.shuffle != shuffle:
            self._hand = BlindHand(history, self._seat, self._secret.links[shuffle])
        return self._hand


HOLDERS: dict[DealKind, Callable[[Secret, int], Holder]] = {
    DealKind.OPEN: OpenHolder,
    DealKind.BLIND: BlindHolder,
}
