"""How a seat comes by its cards and plays them, in each kind of deal.

What a seat gives away depends on its own history alone. Nothing here answers a request.
"""

from itertools import combinations
from typing import Protocol

from fichead_net.board.blind_deal import as_blind, places_due
from fichead_net.board.board import Stage
from fichead_net.board.history import History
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
    plays_timeouts: bool

    def situation(self, history: History) -> Situation | None: ...

    def duty(self, history: History) -> Duty | None:
        """What the protocol wants of the seat now, apart from a move."""

    def act(self, history: History, chose: Chose) -> tuple[Act, Unsealed | None]: ...


class OpenHolder:
    plays_timeouts = False

    def __init__(self, secret: Secret, seat: int) -> None:
        self._secret, self._seat = secret, seat
        self._discards: dict[bytes, Cards] = {}  # by seal

    def situation(self, history: History) -> Situation | None:
        hand, seat, slips = history.board.hand, self._seat, as_open(history.deal).slips
        if history.board.stage not in (Stage.MOVE, Stage.CLOSE) or not slips:
            return None
        if hand.drawn_by(seat) and not slips[-1].drawn:
            return None  # the cards that were drawn are on their way
        discarded = self._discarded(history, tuple(sorted(slips[0].cards)))
        cards = sorted([card for slip in slips for card in slip.cards])
        holding = without(cards, discarded + hand.played_by(seat))
        return Situation(history.board.game, hand, seat, holding, discarded)

    def duty(self, history: History) -> Duty | None:
        if (
            history.board.stage in (Stage.DRAW, Stage.SHUFFLE)
            and self._seat in history.board.waiting_for
        ):
            return Reveal(history.board.shuffle, self._secret.links[history.board.shuffle])
        return None

    def act(self, history: History, chose: Chose) -> tuple[Act, Unsealed | None]:
        if history.board.hand.phase is Phase.PLAY:
            return Lay(chose.cards), None
        salt = self._secret.salt(history.board.shuffle, self._seat)
        return Discard(len(chose.cards), seal(salt, chose.cards)), Unsealed(chose.cards, salt)

    def _discarded(self, history: History, dealt: Cards) -> Cards:
        """Worked out from the seal, so that no crash can lose it."""
        at = history.board.hand.order.index(self._seat)
        if at >= len(history.board.hand.exchanges):
            return ()
        count, sealed = history.board.hand.exchanges[at].count, as_open(history.deal).seals[at]
        if history.board.steps[at].stand_in:
            return stand_in_discard(dealt, count)
        if sealed not in self._discards:
            salt = self._secret.salt(history.board.shuffle, self._seat)
            found = (cards for cards in combinations(dealt, count) if seal(salt, cards) == sealed)
            self._discards[sealed] = next(found, ())
        return self._discards[sealed]


class BlindHolder:
    plays_timeouts = True

    def __init__(self, secret: Secret, seat: int) -> None:
        self._secret, self._seat = secret, seat
        self._locks: dict[int, Locks] = {}  # for the latest shuffle
        self._cards: dict[int, Card | None] = {}  # by place

    def situation(self, history: History) -> Situation | None:
        cards = self._unlocked(history)
        if not cards or _is_spoiled(history, self._seat, cards):
            return None
        known = {place: card for place, card in cards.items() if card is not None}
        spent = as_blind(history.deal).spent
        holding = tuple(sorted(card for place, card in known.items() if place not in spent))
        discarded = without(
            sorted(known.values()), holding + history.board.hand.played_by(self._seat)
        )
        return Situation(history.board.game, history.board.hand, self._seat, holding, discarded)

    def duty(self, history: History) -> Duty | None:
        seat = self._seat
        if history.board.stage is not Stage.CLOSE and _is_spoiled(
            history, seat, self._unlocked(history)
        ):
            return Challenge()
        if seat not in history.board.waiting_for:
            return None
        match history.board.stage:
            case Stage.DRAW | Stage.CLOSE:
                return Reveal(history.board.shuffle, self._secret.links[history.board.shuffle])
            case Stage.LOCK:
                locks, packs = self._locks_for(history), as_blind(history.deal).packs
                first = len(packs) <= len(history.board.hand.order)
                return Lock((locks.first_round if first else locks.second_round)(packs[-1]))
            case Stage.KEYS:
                places, keys = places_due(history.board.hand, seat), self._locks_for(history).keys
                return Keys(*history.board.turn_id, places, tuple(keys[place] for place in places))
        return None

    def act(self, history: History, chose: Chose) -> tuple[Act, Unsealed | None]:
        cards = self._unlocked(history)
        places = tuple(place for place in sorted(cards) if cards[place] in chose.cards)
        if history.board.hand.phase is Phase.EXCHANGE:
            return BlindDiscard(places, chose.timed_out), None
        keys = self._locks_for(history).keys
        return BlindLay(places, tuple(keys[place] for place in places), chose.timed_out), None

    def _locks_for(self, history: History) -> Locks:
        if history.board.shuffle not in self._locks:
            link = self._secret.links[history.board.shuffle]
            self._locks = {
                history.board.shuffle: Locks(history.table_id, link, len(history.board.game.pack))
            }
            self._cards = {}
        return self._locks[history.board.shuffle]

    def _unlocked(self, history: History) -> dict[int, Card | None]:
        hand, seat, deal = history.board.hand, self._seat, as_blind(history.deal)
        if (
            history.board.stage not in (Stage.KEYS, Stage.MOVE, Stage.CLOSE)
            or seat not in hand.order
        ):
            return {}
        keys = self._locks_for(history).keys
        for place in hand.places(seat):
            ready = all((other, place) in deal.keys for other in hand.order if other != seat)
            if ready and place not in self._cards:
                self._cards[place] = deal.card_at(hand, place, seat, keys[place])
        return self._cards


def _is_spoiled(history: History, seat: int, cards: dict[int, Card | None]) -> bool:
    """Whether the seat has unlocked a non-card, or a card that is also somewhere else."""
    theirs = (step.cards for step in history.board.steps if step.seat != seat)
    possible = set(history.board.game.pack).difference(*theirs)
    return len(possible.intersection(cards.values())) < len(cards)
