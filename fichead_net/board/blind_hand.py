"""One seat's part in one blind shuffle: its locks, its keys, and the cards that it can unlock.

A player's own client has one for its seat, and the table has one for each seat that it holds.
"""

from collections.abc import Mapping

from fichead_net.board.blind_deal import Places, as_blind, places_due
from fichead_net.board.board import Stage
from fichead_net.board.history import History
from fichead_net.fairness.locks import locks_for, unlock
from fichead_net.rules.cards import Card, Cards, without
from fichead_net.rules.hand import Phase
from fichead_net.rules.situation import Situation
from fichead_net.transcript.entries import BlindDiscard, BlindLay, Challenge, Keys, Lock


class BlindHand:
    """One seat's private side of a blind hand. Each method takes a history of that same shuffle."""

    def __init__(self, history: History, seat: int, link: bytes) -> None:
        self.shuffle = history.board.shuffle
        self._seat = seat
        self._locks = locks_for(history.table_id, link, len(history.board.game.pack))
        self._cards: dict[int, Card | None] = {}  # by place; None for what unlocked to no card

    def situation(self, history: History) -> Situation | None:
        """The hand as this seat knows it. None while it lacks its cards, or they make no sense."""
        board = history.board
        cards = self._unlocked(history)
        if not cards or self._is_spoiled(history):
            return None
        known = {place: card for place, card in cards.items() if card is not None}
        spent = as_blind(history.deal).spent
        holding = tuple(sorted(card for place, card in known.items() if place not in spent))
        discarded = without(sorted(known.values()), holding + board.hand.played_by(self._seat))
        return Situation(board.game, board.hand, self._seat, holding, discarded)

    def duty(self, history: History) -> Challenge | Lock | Keys | None:
        """What the deal wants of the seat now, apart from a move or its link."""
        board = history.board
        if board.stage in (Stage.KEYS, Stage.MOVE) and self._is_spoiled(history):
            return Challenge()
        if self._seat not in board.waiting_for:
            return None
        if board.stage is Stage.LOCK:
            deal = as_blind(history.deal)
            is_second = deal.has_locked(board, self._seat)
            lock = self._locks.second_round if is_second else self._locks.first_round
            return Lock(lock(deal.packs[-1]))
        if board.stage is Stage.KEYS:
            places = places_due(board.hand, self._seat)
            return Keys(*board.turn_id, places, self._keys_for(places))
        return None

    def move(self, history: History, cards: Cards, timed_out: bool) -> BlindDiscard | BlindLay:
        """The act that discards or plays these cards."""
        unlocked = self._unlocked(history)
        places = tuple(place for place in sorted(unlocked) if unlocked[place] in cards)
        if history.board.hand.phase is Phase.EXCHANGE:
            return BlindDiscard(places, timed_out)
        return BlindLay(places, self._keys_for(places), timed_out)

    def _keys_for(self, places: Places) -> tuple[bytes, ...]:
        return tuple(self._locks.keys[place] for place in places)

    def _unlocked(self, history: History) -> Mapping[int, Card | None]:
        board = history.board
        hand = board.hand
        if board.stage not in (Stage.KEYS, Stage.MOVE, Stage.CLOSE) or self._seat not in hand.order:
            return {}
        deal = as_blind(history.deal)
        others = [seat for seat in hand.order if seat != self._seat]
        for place in hand.places(self._seat):
            if place not in self._cards and all((other, place) in deal.keys for other in others):
                key = self._locks.keys[place]
                self._cards[place] = unlock(*deal.locked_card(hand, place, self._seat, key))
        return self._cards

    def _is_spoiled(self, history: History) -> bool:
        """Whether the seat has unlocked a non-card, or a card that is also somewhere else."""
        board = history.board
        cards = self._unlocked(history)
        by_others = [step for step in board.steps if step.seat != self._seat]
        possible = set(board.game.pack) - {card for step in by_others for card in step.cards}
        return len(possible.intersection(cards.values())) < len(cards)
