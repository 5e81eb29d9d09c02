"""How a seat comes by its cards and plays them, in each kind of deal.

What a seat gives away depends on its own history alone. Nothing here answers a request.
"""

from collections.abc import Callable, Mapping
from itertools import combinations
from typing import Protocol

from fichead_net.board.blind_deal import as_blind, places_due
from fichead_net.board.board import Board, Stage
from fichead_net.board.history import Deal, History
from fichead_net.board.open_deal import as_open
from fichead_net.fairness.commitments import Secret, seal
from fichead_net.fairness.locks import Locks
from fichead_net.rules.cards import Card, Cards, without
from fichead_net.rules.hand import Phase
from fichead_net.rules.situation import Situation, stand_in_discard
from fichead_net.seat.saved import Chose
from fichead_net.transcript.entries import (
    Act,
    BlindDiscard,
    BlindLay,
    Challenge,
    DealKind,
    Declaration,
    Discard,
    Keys,
    Lay,
    Lock,
    Unsealed,
)
from fichead_net.wire.messages import Reveal

Duty = Reveal | Act | Declaration


class Holder(Protocol):
    """The seat's seam between the two deals."""

    is_own_stand_in: bool
    """Whether only this client can play the seat's cards, even when its player does not."""

    def situation(self, history: History) -> Situation | None:
        """The hand as this seat knows it. None while it lacks its cards."""

    def duty(self, history: History) -> Duty | None:
        """What the protocol wants of the seat now, apart from a move."""

    def act(self, history: History, chose: Chose) -> tuple[Act, Unsealed | None]:
        """A move as it is signed, and what only the table is told of it."""


class OpenHolder:
    """Is told its cards by the table, on signed slips."""

    is_own_stand_in = False

    def __init__(self, secret: Secret, seat: int) -> None:
        self._secret = secret
        self._seat = seat
        self._discards: dict[bytes, Cards] = {}  # by seal
        self._sorted_for: Deal | None = None
        self._cards: tuple[Cards, Cards] | None = None

    def situation(self, history: History) -> Situation | None:
        board = history.board
        if board.stage not in (Stage.MOVE, Stage.CLOSE):
            return None
        if history.deal is not self._sorted_for:  # which changes only with a slip or an exchange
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
        if history.board.hand.phase is Phase.PLAY:
            return Lay(chose.cards), None
        salt = self._secret.salt(history.board.shuffle, self._seat)
        return Discard(len(chose.cards), seal(salt, chose.cards)), Unsealed(chose.cards, salt)

    def _sort_cards(self, history: History) -> tuple[Cards, Cards] | None:
        """Those that the seat has kept, and those discarded. None while some are on their way."""
        slips = as_open(history.deal).slips
        if not slips or (history.board.hand.drawn_by(self._seat) and not slips[-1].drawn):
            return None
        discarded = self._discarded(history, dealt=tuple(sorted(slips[0].cards)))
        received = sorted([card for slip in slips for card in slip.cards])
        return without(received, discarded), discarded

    def _discarded(self, history: History, dealt: Cards) -> Cards:
        """Worked out from the seal, so that no crash can lose it."""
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
    """Unlocks its own cards, once every other seat has given its keys for them."""

    is_own_stand_in = True

    def __init__(self, secret: Secret, seat: int) -> None:
        self._secret = secret
        self._seat = seat
        self._locks: dict[int, Locks] = {}  # for the latest shuffle alone
        self._cards: dict[int, Card | None] = {}  # by place; None for what unlocked to no card

    def situation(self, history: History) -> Situation | None:
        board = history.board
        cards = self._unlocked(history)
        if not cards or _is_spoiled(board, self._seat, cards):
            return None
        known = {place: card for place, card in cards.items() if card is not None}
        spent = as_blind(history.deal).spent
        holding = tuple(sorted(card for place, card in known.items() if place not in spent))
        discarded = without(sorted(known.values()), holding + board.hand.played_by(self._seat))
        return Situation(board.game, board.hand, self._seat, holding, discarded)

    def duty(self, history: History) -> Duty | None:
        board = history.board
        may_challenge = board.stage is not Stage.CLOSE
        if may_challenge and _is_spoiled(board, self._seat, self._unlocked(history)):
            return Challenge()
        if self._seat not in board.waiting_for:
            return None
        match board.stage:
            case Stage.DRAW | Stage.CLOSE:
                return Reveal(board.shuffle, self._secret.links[board.shuffle])
            case Stage.LOCK:
                return self._lock(history)
            case Stage.KEYS:
                places = places_due(board.hand, self._seat)
                return Keys(*board.turn_id, places, self._keys_for(history, places))
            case _:
                return None

    def act(self, history: History, chose: Chose) -> tuple[Act, Unsealed | None]:
        cards = self._unlocked(history)
        places = tuple(place for place in sorted(cards) if cards[place] in chose.cards)
        if history.board.hand.phase is Phase.EXCHANGE:
            return BlindDiscard(places, chose.timed_out), None
        return BlindLay(places, self._keys_for(history, places), chose.timed_out), None

    def _lock(self, history: History) -> Lock:
        locks = self._locks_for(history)
        packs = as_blind(history.deal).packs
        is_first_round = len(packs) <= len(history.board.hand.order)
        lock = locks.first_round if is_first_round else locks.second_round
        return Lock(lock(packs[-1]))

    def _keys_for(self, history: History, places: tuple[int, ...]) -> tuple[bytes, ...]:
        keys = self._locks_for(history).keys
        return tuple(keys[place] for place in places)

    def _locks_for(self, history: History) -> Locks:
        board = history.board
        if board.shuffle not in self._locks:
            link = self._secret.links[board.shuffle]
            self._locks = {board.shuffle: Locks(history.table_id, link, len(board.game.pack))}
            self._cards = {}
        return self._locks[board.shuffle]

    def _unlocked(self, history: History) -> Mapping[int, Card | None]:
        board = history.board
        hand = board.hand
        if board.stage not in (Stage.KEYS, Stage.MOVE, Stage.CLOSE) or self._seat not in hand.order:
            return {}
        deal = as_blind(history.deal)
        keys = self._locks_for(history).keys
        others = [seat for seat in hand.order if seat != self._seat]
        for place in hand.places(self._seat):
            if place not in self._cards and all((other, place) in deal.keys for other in others):
                self._cards[place] = deal.card_at(hand, place, self._seat, keys[place])
        return self._cards


HOLDERS: dict[DealKind, Callable[[Secret, int], Holder]] = {
    DealKind.OPEN: OpenHolder,
    DealKind.BLIND: BlindHolder,
}


def _is_spoiled(board: Board, seat: int, cards: Mapping[int, Card | None]) -> bool:
    """Whether the seat has unlocked a non-card, or a card that is also somewhere else."""
    played_by_others = (step.cards for step in board.steps if step.seat != seat)
    possible = set(board.game.pack).difference(*played_by_others)
    return len(possible.intersection(cards.values())) < len(cards)
