"""Verifying the blind deal: every seat locks the pack, and shows its link only at the close.

Theory of operation
-------------------
The invariant: a card can be read only with every seat's key for its place, and a seat gives out
the key for a place of its own only to play that card.

A card is a point, and a lock multiplies it by a secret (fairness/locks.py). In a first round each
seat locks the whole pack with one key and shuffles it, so that no one knows the order. In a second
each swaps that key for one to each place. To deal a place to a seat, all the others publish their
keys for it. Locks commute, so that seat, and no one else, can take the last one off.

Nothing proves a lock honest when it is made. But each seat's keys and shuffle grow from the link
that it promised before the game, and at the close it shows that link. Everyone then does every
lock again. So a cheat is not prevented: it is named, and the hand is never called fair.

Without one seat's keys no card can be read, so an absence must be provided for, and must gain
nothing. Before the last lock no one has seen a card, so the table *holds* the seat and plays it, at
no cost. After that, dealing again would be a free second try, so the seat *folds*, for as many
points as the worst card. Both rest on the host's word, and leave the game unproven.

It would break if a seat gave out its link before the close, or a key for a place of its own; or if
a point outside the prime-order group were let in, since that could mark a card through the locks.
"""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.board.board import Board, Stage
from fichead_net.board.findings import Code, InvalidEntry, OnTrust, Unsigned
from fichead_net.board.history import Deal, History
from fichead_net.board.news import Dealt
from fichead_net.board.recheck import recheck_hand
from fichead_net.fairness.locks import (
    Locks,
    Points,
    are_points,
    face_up,
    held_link,
    is_key,
    revealed_locks,
    unlock_in_public,
)
from fichead_net.rules.cards import Cards
from fichead_net.rules.hand import Hand
from fichead_net.transcript.entries import (
    Act,
    BlindClose,
    BlindDiscard,
    BlindLay,
    Challenge,
    Declaration,
    Entry,
    Fold,
    Forfeit,
    Hold,
    Keys,
    Lock,
    Slip,
    StandIn,
)

MOST_RESTARTS = 30  # in one game, since each uses up a link


Places = tuple[int, ...]
"""Positions in the locked pack, counted from the top."""


class BlindDeal(Struct, frozen=True):
    """What is known of one blind shuffle. Its public methods are those of a Deal."""

    packs: tuple[Points, ...] = ()  # face up, then after each lock
    keys: Mapping[tuple[int, int], bytes] = {}  # published so far, by seat and place
    discards: tuple[Places, ...] = ()
    spent: frozenset[int] = frozenset()  # the places that were discarded or played
    challenger: int | None = None
    restarts: int = 0  # in the whole game: the deals that were begun again for a hold

    def begin(self, history: History) -> History:
        board = history.board
        deal = BlindDeal(packs=(face_up(board.game.pack),), restarts=self.restarts)
        return replace(history, deal=deal, board=board.awaiting(Stage.LOCK, board.hand.order[:1]))

    def take(self, history: History, entry: Entry) -> History:
        board = history.board
        match entry:
            case StandIn(seat, act) if seat in board.held:
                return self._stand_in(history, seat, act)
            case Hold(seat) if self.may_hold(board, seat):
                return self._hold(history, seat)
            case Fold(seat) if _is_awaited(board, seat) and not self.may_hold(board, seat):
                return history.between_hands(board.fold(seat))
            case Forfeit(seat) if _is_awaited(board, seat):
                return history.between_hands(self._forfeit(board, seat))
            case BlindClose():
                return self._close(history, entry)
            case _:
                raise InvalidEntry("recorded a step that has no place here in a blind deal")

    def act(self, history: History, seat: int, act: Act) -> History:
        board = history.board
        if seat in board.held and isinstance(act, Lock) and not self.has_locked(board, seat):
            history = history.with_board(replace(board, held=board.held - {seat}))
        _check_not_held(history.board, seat)
        return self._act(history, seat, act)

    def declare(self, history: History, seat: int, declaration: Declaration) -> History:
        if isinstance(declaration, Keys):
            _check_not_held(history.board, seat)
            return self._keys(history, seat, declaration)
        # No one can see a card before the last lock, so a leaver need not be dealt in.
        locking = history.board.stage is Stage.LOCK
        return history.resign(seat, before_the_deal=locking, at_once=history.opening.format > 1)

    def has_locked(self, board: Board, seat: int) -> bool:
        """Whether the seat's first lock is made. Its maker, seat or table, plays that hand."""
        return seat in board.hand.order[: len(self.packs) - 1]

    def may_hold(self, board: Board, seat: int) -> bool:
        """Whether the table goes on without this seat by holding it. If not, the seat folds."""
        can_go_on = self.restarts < MOST_RESTARTS or not self.has_locked(board, seat)
        return board.stage is Stage.LOCK and _is_awaited(board, seat) and can_go_on

    def _act(self, history: History, seat: int, act: Act) -> History:
        match act:
            case Lock(points):
                return self._lock(history, seat, points)
            case Challenge():
                return self._challenge(history, seat)
            case BlindDiscard():
                return self._spend(history.board, seat, act.places)._discard(history, seat, act)
            case BlindLay():
                return self._spend(history.board, seat, act.places)._play(history, seat, act)
            case _:
                raise InvalidEntry("recorded a step that has no place in a blind deal")

    def with_slip(self, history: History, slip: Slip, tied_to: bytes) -> History | None:
        return None  # the table never knows a card, so it has none to tell

    def locked_card(
        self, hand: Hand, place: int, seat: int, own_key: bytes
    ) -> tuple[bytes, tuple[bytes, ...]]:
        """The point at one of `seat`'s places, and its keys, once the others have given theirs."""
        others = [self.keys[other, place] for other in hand.order if other != seat]
        return self.packs[-1][place], (own_key, *others)

    def _hold(self, history: History, seat: int) -> History:
        board = _note_held(replace(history.board, held=history.board.held | {seat}), seat)
        if not self.has_locked(board, seat):
            return history.with_board(board)
        # Only the seat itself could take its first lock off, so the deal starts again.
        history = replace(history, deal=BlindDeal(restarts=self.restarts + 1))
        return history.between_hands(board.next_shuffle(board.game))

    def _stand_in(self, history: History, seat: int, act: Act | Keys) -> History:
        if isinstance(act, Keys):
            return self._keys(history, seat, act)
        if isinstance(act, Lock):
            history = history.with_board(_note_held(history.board, seat))
        return self._act(history, seat, act)

    def _lock(self, history: History, seat: int, points: Points) -> History:
        board = history.board
        board.expect(Stage.LOCK, seat)
        if len(points) != len(self.packs[0]) or not are_points(points):
            raise InvalidEntry(f"let {board.names[seat]} pass on a pack that is not whole")
        deal = replace(self, packs=(*self.packs, points))
        locks_made = len(deal.packs) - 1
        if locks_made < 2 * len(board.hand.order):
            board = board.awaiting(Stage.LOCK, (board.hand.after(seat),))
        else:
            board = board.awaiting(Stage.KEYS, board.hand.order)
        return replace(history, deal=deal, board=board)

    def _keys(self, history: History, seat: int, given: Keys) -> History:
        board = history.board
        board.expect(Stage.KEYS, seat)
        places = places_due(board.hand, seat)
        for_now = (given.shuffle, given.step) == board.turn_id and given.places == places
        if not (for_now and _are_keys_for(places, given.keys)):
            raise InvalidEntry(f"recorded keys from {board.names[seat]} that are not the ones due")
        if others := _all_but(seat, board.waiting_for):
            board = board.awaiting(Stage.KEYS, others)
        elif board.steps:  # these keys were for cards drawn in the exchange
            board = board.await_move()
        else:
            board = board.await_move().tell(Dealt(board.hand))
        return replace(history, deal=self._with_keys(seat, places, given.keys), board=board)

    def _with_keys(self, seat: int, places: Places, keys: tuple[bytes, ...]) -> "BlindDeal":
        new = {(seat, place): key for place, key in zip(places, keys, strict=True)}
        return replace(self, keys={**self.keys, **new})

    def _spend(self, board: Board, seat: int, places: Places) -> "BlindDeal":
        """Spend places of the seat on turn, which must be its own, unspent and in order."""
        board.expect(Stage.MOVE, seat)
        held = set(board.hand.places(seat)) - self.spent
        if list(places) != sorted(held.intersection(places)):
            raise InvalidEntry(f"let {board.names[seat]} put down a card that is not theirs")
        return replace(self, spent=self.spent.union(places))

    def _discard(self, history: History, seat: int, act: BlindDiscard) -> History:
        board = history.board.exchange(len(act.places), act.timed_out)
        if act.places:  # the others must now help to unlock what it drew
            board = board.awaiting(Stage.KEYS, _all_but(seat, board.hand.order))
        deal = replace(self, discards=(*self.discards, act.places))
        return replace(history, deal=deal, board=board)

    def _play(self, history: History, seat: int, act: BlindLay) -> History:
        board = history.board
        no_card = InvalidEntry(f"let {board.names[seat]} play keys that unlock no card in play")
        if not _are_keys_for(act.places, act.keys):
            raise no_card
        unseen = set(board.game.pack) - {card for step in board.steps for card in step.cards}
        unlocked = {
            unlock_in_public(*self.locked_card(board.hand, place, seat, key))
            for place, key in zip(act.places, act.keys, strict=True)
        }
        cards = tuple(card for card in sorted(unseen) if card in unlocked)
        if len(cards) != len(act.places):
            raise no_card
        board = board.play(cards, act.timed_out)
        if board.stage is Stage.CLOSE:
            board = _await_links(board)
        return replace(history, deal=self._with_keys(seat, act.places, act.keys), board=board)

    def _challenge(self, history: History, seat: int) -> History:
        board = history.board
        if seat not in board.hand.order or board.stage not in (Stage.KEYS, Stage.MOVE):
            raise InvalidEntry("recorded a challenge at a time when none could be made")
        board = board.note(Code.CHALLENGE, seat, f"{board.names[seat]} challenged the deal.")
        return replace(history, deal=replace(self, challenger=seat), board=_await_links(board))

    def _forfeit(self, board: Board, seat: int) -> Board:
        """Put the seat out and deal again, which is how format 1 treats an absence."""
        text = f"The host says that {board.names[seat]} did not answer, and so forfeits."
        board = board.note(Code.FORFEIT, seat, text).trusting(seat, Unsigned.FORFEIT)
        if len(self.packs) > 1:
            board = board.note(Code.VOID, None, "The hand is void, and cannot be checked.")
        board = board.with_leaver(seat)
        return board.next_shuffle(board.game.put_out(board.leaving))

    def _close(self, history: History, close: BlindClose) -> History:
        """Check the whole hand, from cause to effect, so that a cheat's victim is never named."""
        board = history.board
        board.expect(Stage.CLOSE)
        size = len(board.game.pack)
        links = _links_of_all(history, close)
        locks = {seat: revealed_locks(history.table_id, link, size) for seat, link in links.items()}
        self._check_locks(board, locks)
        self._check_keys(board, locks)
        if self.challenger is not None:
            did = "challenged a deal that had nothing wrong"
            raise board.cheat(self.challenger, Code.FALSE_CHALLENGE, did)
        deck = board.game.pack
        for seat in board.hand.order:
            deck = tuple(deck[place] for place in locks[seat].order)
        discards = [_cards_at(deck, places) for places in self.discards]
        return history.between_hands(recheck_hand(board, deck, discards, host_saw=False))

    def _check_locks(self, board: Board, locks: Mapping[int, Locks]) -> None:
        order = board.hand.order
        first = [("first", seat, locks[seat].first_round) for seat in order]
        second = [("second", seat, locks[seat].second_round) for seat in order]
        for number, (which, seat, lock) in enumerate(first + second):
            if lock(self.packs[number]) != self.packs[number + 1]:
                did = f"tampered with the pack in the {which} round of locks"
                raise board.cheat(seat, Code.TAMPERED_PACK, did)

    def _check_keys(self, board: Board, locks: Mapping[int, Locks]) -> None:
        for (seat, place), key in self.keys.items():
            if key != locks[seat].keys[place]:
                raise board.cheat(seat, Code.FALSE_KEY, "gave out a false key")


def as_blind(deal: Deal) -> BlindDeal:
    """The deal as a BlindDeal, for callers that are given no other kind."""
    assert isinstance(deal, BlindDeal)
    return deal


def places_due(hand: Hand, seat: int) -> Places:
    """The places that `seat` must now help to unlock: others' deal, or the last seat's draw."""
    if hand.exchanges:
        return tuple(hand.drawn_by(hand.exchanges[-1].seat))
    dealt = range(hand.size * len(hand.order))
    return tuple(place for place in dealt if place not in hand.dealt_to(seat))


def _is_awaited(board: Board, seat: int) -> bool:
    """Whether the hand awaits this seat, and it is not held. Never at the draw for dealer."""
    return board.stage is not Stage.DRAW and seat in board.waiting_for and seat not in board.held


def _check_not_held(board: Board, seat: int) -> None:
    if seat in board.held:
        raise InvalidEntry(f"recorded a step by {board.names[seat]}, whose seat it was playing")


def _note_held(board: Board, seat: int) -> Board:
    """Note that a seat is held, once for each hand."""
    if OnTrust(seat, board.hand.number, Unsigned.HELD) in board.on_trust:
        return board
    text = f"The host says that {board.names[seat]} is away, so the table holds that seat."
    return board.trusting(seat, Unsigned.HELD).note(Code.HELD, seat, text)


def _links_of_all(history: History, close: BlindClose) -> dict[int, bytes]:
    """Every seat's link, held seats included. Raises InvalidEntry."""
    history.check_links(close.links)
    links = {seat: link for seat, link in enumerate(close.links) if link}
    if isinstance(close.link, bytes):
        history.check_table_link(close.link)
        for seat in history.board.held:
            links[seat] = held_link(history.table_id, history.seed, close.link, seat)
    return links


def _are_keys_for(places: Places, keys: tuple[bytes, ...]) -> bool:
    return len(keys) == len(places) and all(map(is_key, keys))


def _all_but(seat: int, seats: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(other for other in seats if other != seat)


def _await_links(board: Board) -> Board:
    seats = tuple(seat for seat in board.hand.order if seat not in board.held)
    return board.awaiting(Stage.CLOSE, seats)


def _cards_at(deck: Cards, places: Places) -> Cards:
    return tuple(sorted(deck[place] for place in places))
