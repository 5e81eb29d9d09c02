"""What the table itself must do in each kind of deal."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from fichead_net.board.board import Stage
from fichead_net.board.history import History
from fichead_net.board.open_deal import as_open, may_drop
from fichead_net.effects import Outbox, WriteJournal
from fichead_net.fairness.commitments import Secret, seal
from fichead_net.fairness.shuffle import shuffled
from fichead_net.rules.layout import Layout
from fichead_net.rules.tricks import IllegalMoveError
from fichead_net.table.saved import Shown
from fichead_net.transcript.codec import encode
from fichead_net.transcript.entries import (
    Act,
    BlindClose,
    Close,
    Discard,
    Drop,
    Entry,
    Forfeit,
    Lay,
    Shuffle,
    Slip,
    StandIn,
    Unsealed,
)
from fichead_net.transcript.records import sign_record

Links = Mapping[int, bytes]


class Dealer(Protocol):
    grace: float  # seconds allowed past a seat's time

    def vet(self, history: History, act: Act, unsealed: Unsealed | None) -> None:
        """Check a move against what only the table knows. Raises IllegalMoveError."""

    def keep(self, unsealed: Unsealed) -> None:
        """Save a discard that is about to be recorded, to be shown at the close."""

    def due(self, history: History, links: Links, late: set[int], gone: set[int]) -> Entry | None:
        """The table's next entry, if it has one. The host wants those who are `gone` dropped."""

    def slips(self, history: History, seat: int) -> list[bytes]:
        """The seat's cards in this hand, signed: those dealt, then any drawn."""


class OpenDealer:
    grace = 0.0

    def __init__(self, out: Outbox, secret: Secret, shown: Iterable[Shown]) -> None:
        self._out, self._secret = out, secret
        self._shown = {note.seal: note.unsealed for note in shown}
        self._known: Layout | None = None
        self._at = (0, 0)  # the turn that it is for

    def vet(self, history: History, act: Act, unsealed: Unsealed | None) -> None:
        situation = self._layout(history).situation(history.board.hand.turn)
        if isinstance(act, Lay) and not situation.exchanging:
            situation.after(act.cards)
        elif isinstance(act, Discard) and situation.exchanging:
            cards = tuple(sorted(unsealed.cards)) if unsealed else ()
            situation.after(cards)
            if not unsealed or (len(cards), seal(unsealed.salt, cards)) != (act.count, act.seal):
                raise IllegalMoveError("That discard does not match its seal.")

    def keep(self, unsealed: Unsealed) -> None:
        cards = tuple(sorted(unsealed.cards))
        shown = Shown(seal(unsealed.salt, cards), Unsealed(cards, unsealed.salt))
        self._shown[shown.seal] = shown.unsealed
        self._out.add(WriteJournal(encode(shown)))

    def due(self, history: History, links: Links, late: set[int], gone: set[int]) -> Entry | None:
        if history.board.stage is Stage.SHUFFLE and late.union(links).issuperset(
            history.board.waiting_for
        ):
            return Shuffle(tuple(links.get(seat) for seat in range(len(history.charter.commits))))
        if history.board.stage is Stage.MOVE and history.board.hand.turn in late.union(
            history.board.leaving
        ):
            return self._stand_in(history)
        if history.board.stage is not Stage.CLOSE:
            return None
        if dropped := [seat for seat in sorted(gone) if may_drop(history.board, seat)]:
            return Drop(dropped[0])
        discards = tuple(self._shown[sealed] for sealed in as_open(history.deal).seals)
        scores = history.board.game.score(self._layout(history).showdown()).scores
        return Close(self._secret.links[history.board.shuffle], discards, scores)

    def slips(self, history: History, seat: int) -> list[bytes]:
        if (
            history.board.stage not in (Stage.MOVE, Stage.CLOSE)
            or seat not in history.board.hand.order
        ):
            return []
        deck, tie = self._layout(history).deck, as_open(history.deal).shuffled_at
        return [
            sign_record(self._secret.key, tie, Slip(seat, drawn, tuple(deck[at] for at in places)))
            for drawn, places in (
                (False, history.board.hand.dealt_to(seat)),
                (True, history.board.hand.drawn_by(seat)),
            )
            if places
        ]

    def deck(self, history: History) -> tuple[int, ...]:
        seed = as_open(history.deal).seed(history, self._secret.links[history.board.shuffle])
        return shuffled(history.board.game.pack, seed)

    def _layout(self, history: History) -> Layout:
        layout, (shuffle, made) = self._known, self._at
        if layout is None or shuffle != history.board.shuffle:
            layout, made = Layout.deal(history.board.game, self.deck(history)), 0
        seals = as_open(history.deal).seals
        for at in range(made, len(history.board.steps)):
            discard = at < len(seals)
            layout = layout.move(
                self._shown[seals[at]].cards if discard else history.board.steps[at].cards
            )
        self._known, self._at = layout, history.board.turn_id
        return layout

    def _stand_in(self, history: History) -> StandIn:
        seat = history.board.hand.turn
        situation = self._layout(history).situation(seat)
        cards = situation.stand_in_move()
        if not situation.exchanging:
            return StandIn(seat, Lay(cards))
        salt = self._secret.salt(history.board.shuffle, seat)
        self.keep(Unsealed(cards, salt))
        return StandIn(seat, Discard(len(cards), seal(salt, cards)))


class BlindDealer:
    """Holds no secret, so it can neither check a holding nor play for anyone."""

    grace = 10.0  # for a seat's own client to make its timeout move

    def vet(self, history: History, act: Act, unsealed: Unsealed | None) -> None:
        pass

    def keep(self, unsealed: Unsealed) -> None:
        pass

    def due(self, history: History, links: Links, late: set[int], gone: set[int]) -> Entry | None:
        silent = [seat for seat in history.board.waiting_for if seat not in links]
        if history.board.stage is Stage.CLOSE and not silent:
            return BlindClose(
                tuple(links.get(seat) for seat in range(len(history.charter.commits)))
            )
        return next((Forfeit(seat) for seat in silent if seat in late), None)

    def slips(self, history: History, seat: int) -> list[bytes]:
        return []
