"""Verifying the blind deal: every seat locks the pack, and shows its link only at the close."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.audit.board import Board, Deal, Fault, Refusal, Stage
from fichead_net.audit.news import Dealt
from fichead_net.audit.replay import replay
from fichead_net.fairness.locks import Locks, Points, are_points, face_up, is_key, unlock
from fichead_net.rules.cards import Card, Cards
from fichead_net.rules.hand import Hand
from fichead_net.transcript.entries import (
    Act,
    BlindClose,
    BlindDiscard,
    BlindLay,
    Challenge,
    Declaration,
    Entry,
    Forfeit,
    Keys,
    Lock,
)

Places = tuple[int, ...]


class BlindDeal(Struct, frozen=True):
    packs: tuple[Points, ...] = ()  # face up, then after each lock
    keys: Mapping[tuple[int, int], bytes] = {}  # by seat and place
    discards: tuple[Places, ...] = ()
    spent: frozenset[int] = frozenset()  # the places that were discarded or played
    challenger: int | None = None

    def begin(self, board: Board) -> Board:
        deal = BlindDeal((face_up(board.game.pack),))
        return replace(board, deal=deal, stage=Stage.LOCK, waiting_for=board.hand.order[:1])

    def take(self, board: Board, entry: Entry) -> Board:
        match entry:
            case Forfeit(seat) if seat in board.waiting_for:
                text = f"The host says that {board.names[seat]} did not answer, and so forfeits."
                return self._void(board.note(text, doubt=True), seat)
            case BlindClose(links):
                return self._close(board, links)
        raise Refusal("recorded a step that has no place here in a blind deal")

    def act(self, board: Board, seat: int, act: Act) -> Board:
        if isinstance(act, Lock):
            return self._lock(board, seat, act.points)
        if isinstance(act, Challenge):
            return self._challenge(board, seat)
        board.expect(Stage.MOVE, seat)
        if not isinstance(act, BlindDiscard | BlindLay):
            raise Refusal("recorded a step that has no place in a blind deal")
        held = set(board.hand.places(seat)) - self.spent
        if list(act.places) != sorted(held.intersection(act.places)):
            raise Refusal(f"let {board.names[seat]} put down a card that is not theirs")
        deal = replace(self, spent=self.spent.union(act.places))
        if isinstance(act, BlindLay):
            return deal._play(board, seat, act)
        deal = replace(deal, discards=(*self.discards, act.places))
        board = replace(board, deal=deal).exchange(len(act.places), act.timed_out)
        if not act.places:
            return board
        others = tuple(other for other in board.hand.order if other != seat)
        return replace(board, stage=Stage.KEYS, waiting_for=others)

    def declare(self, board: Board, seat: int, declaration: Declaration) -> Board:
        if isinstance(declaration, Keys):
            return self._keys(board, seat, declaration)
        return board.resign(seat, between_hands=board.stage is Stage.LOCK)

    def card_at(self, hand: Hand, place: int, seat: int, own_key: bytes) -> Card | None:
        """The card at one of `seat`'s places, once all the others have given their keys."""
        others = (self.keys[other, place] for other in hand.order if other != seat)
        return unlock(self.packs[-1][place], [own_key, *others])

    def _lock(self, board: Board, seat: int, points: Points) -> Board:
        board.expect(Stage.LOCK, seat)
        if len(points) != len(self.packs[0]) or not are_points(points):
            raise Refusal(f"let {board.names[seat]} pass on a pack that is not whole")
        order = board.hand.order
        board = replace(board, deal=replace(self, packs=(*self.packs, points)))
        if len(self.packs) < 2 * len(order):
            return replace(board, waiting_for=(board.hand.after(seat),))
        return replace(board, stage=Stage.KEYS, waiting_for=order)

    def _keys(self, board: Board, seat: int, given: Keys) -> Board:
        board.expect(Stage.KEYS, seat)
        places = places_due(board.hand, seat)
        for_now = (given.shuffle, given.step) == board.turn and given.places == places
        if not for_now or len(given.keys) != len(places) or not all(map(is_key, given.keys)):
            raise Refusal(f"recorded keys from {board.names[seat]} that are not the ones due")
        waiting_for = tuple(other for other in board.waiting_for if other != seat)
        board = replace(
            board, deal=self._with_keys(seat, places, given.keys), waiting_for=waiting_for
        )
        if waiting_for:
            return board
        return board.await_move() if board.steps else board.await_move().tell(Dealt(board.hand))

    def _with_keys(self, seat: int, places: Places, keys: Points) -> "BlindDeal":
        new = {(seat, place): key for place, key in zip(places, keys, strict=True)}
        return replace(self, keys={**self.keys, **new})

    def _play(self, board: Board, seat: int, act: BlindLay) -> Board:
        refusal = Refusal(f"let {board.names[seat]} play keys that unlock no card in play")
        if len(act.keys) != len(act.places) or not all(map(is_key, act.keys)):
            raise refusal
        unseen = set(board.game.pack).difference(*(step.cards for step in board.steps))
        unlocked = {
            self.card_at(board.hand, place, seat, key)
            for place, key in zip(act.places, act.keys, strict=True)
        }
        cards = tuple(card for card in sorted(unseen) if card in unlocked)
        if len(cards) != len(act.places):
            raise refusal
        board = replace(board, deal=self._with_keys(seat, act.places, act.keys))
        board = board.play(cards, act.timed_out)
        return _await_links(board) if board.stage is Stage.CLOSE else board

    def _challenge(self, board: Board, seat: int) -> Board:
        if seat not in board.hand.order or board.stage not in (Stage.KEYS, Stage.MOVE):
            raise Refusal("recorded a challenge at a time when none could be made")
        board = board.note(f"{board.names[seat]} challenged the deal.", doubt=True)
        return _await_links(replace(board, deal=replace(self, challenger=seat)))

    def _void(self, board: Board, seat: int) -> Board:
        if len(self.packs) > 1:
            board = board.note("The hand is void, and cannot be checked.")
        board = replace(board, leaving=tuple(dict.fromkeys((*board.leaving, seat))))
        return board.next_shuffle(board.game.put_out(board.leaving))

    def _close(self, board: Board, links: tuple[bytes | None, ...]) -> Board:
        board.expect(Stage.CLOSE)
        board.check_links(links)
        deck, number = board.game.pack, board.hand.number
        locks = {
            seat: Locks(board.table_id, link, len(deck)) for seat, link in enumerate(links) if link
        }
        for step, seat in enumerate(2 * board.hand.order):
            first = step < len(locks)
            redo = locks[seat].first_round if first else locks[seat].second_round
            if redo(self.packs[step]) != self.packs[step + 1]:
                which = "first" if first else "second"
                text = f"{board.names[seat]} tampered with the pack in the {which} round of locks."
                raise Fault(number, text, seat)
            if first:
                deck = tuple(deck[place] for place in locks[seat].order)
        for (seat, place), key in self.keys.items():
            if key != locks[seat].keys[place]:
                raise Fault(number, f"{board.names[seat]} gave out a false key.", seat)
        if self.challenger is not None:
            text = f"{board.names[self.challenger]} challenged a deal that had nothing wrong."
            raise Fault(number, text, self.challenger)
        return replay(board, deck, [_at(deck, places) for places in self.discards], host_saw=False)


def as_blind(deal: Deal) -> BlindDeal:
    assert isinstance(deal, BlindDeal)
    return deal


def places_due(hand: Hand, seat: int) -> Places:
    """The places that `seat` must now help to unlock: others' deal, or the last seat's draw."""
    if hand.exchanges:
        return tuple(hand.drawn_by(hand.exchanges[-1].seat))
    dealt = range(hand.size * len(hand.order))
    return tuple(place for place in dealt if place not in hand.dealt_to(seat))


def _await_links(board: Board) -> Board:
    return replace(board, stage=Stage.CLOSE, waiting_for=board.hand.order)


def _at(deck: Cards, places: Places) -> Cards:
    return tuple(sorted(deck[place] for place in places))
