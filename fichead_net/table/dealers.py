"""What the table itself must do in each kind of deal."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Protocol

from msgspec import Struct

from fichead_net.board.blind_deal import as_blind
from fichead_net.board.blind_hand import BlindHand
from fichead_net.board.board import Stage, TurnId
from fichead_net.board.history import History
from fichead_net.board.open_deal import as_open
from fichead_net.fairness.commitments import Secret, seal
from fichead_net.fairness.locks import held_link
from fichead_net.fairness.shuffle import shuffled
from fichead_net.rules.cards import Cards
from fichead_net.rules.layout import Layout
from fichead_net.rules.tricks import IllegalMoveError
from fichead_net.table.saved import Shown, TableJournal
from fichead_net.transcript.entries import (
    Act,
    BlindClose,
    Close,
    DealKind,
    Discard,
    Entry,
    Fold,
    Forfeit,
    Hold,
    Keys,
    Lay,
    Shuffle,
    Slip,
    StandIn,
    Unsealed,
    unless_format_1,
)
from fichead_net.transcript.records import sign_record
from fichead_net.wire.messages import Outcome


class Answers(Struct, frozen=True):
    """The seats' answers to the awaited step: the links given, and who is out of time."""

    links: Mapping[int, bytes]  # revealed so far, by seat
    late: Collection[int]  # their time has run out

    def by_seat(self, history: History) -> tuple[bytes | None, ...]:
        return tuple(self.links.get(seat) for seat in range(len(history.board.names)))


class Dealer(Protocol):
    """The table's interface to the cards, in an open or a blind deal."""

    def if_silent(self, history: History, seat: int) -> Outcome | None:
        """What the table does if this seat does not answer. None if it plays the seat anyway."""

    def vet(self, history: History, act: Act, unsealed: Unsealed | None) -> None:
        """Check a move against what only the table knows. Raises IllegalMoveError."""

    def keep(self, unsealed: Unsealed) -> None:
        """Save a discard that is about to be recorded, to be shown at the close."""

    def due(self, history: History, answers: Answers) -> Entry | None:
        """The table's own next entry, if it has one."""

    def slips(self, history: History, seat: int) -> list[bytes]:
        """The seat's cards in this hand, signed: those dealt, then any drawn."""


class OpenDealer:
    """The Dealer that knows every card, and so can refuse any illegal move or play any seat."""

    def __init__(self, journal: TableJournal, secret: Secret, shown: Iterable[Shown]) -> None:
        self._journal = journal
        self._secret = secret
        self.shown = {note.seal: note.unsealed for note in shown}
        self.latest: tuple[TurnId, Layout] | None = None

    def if_silent(self, history: History, seat: int) -> Outcome | None:
        if history.board.stage is Stage.SHUFFLE:
            return Outcome.NO_LINK
        return None if seat in history.board.leaving else Outcome.STAND_IN

    def vet(self, history: History, act: Act, unsealed: Unsealed | None) -> None:
        """Check a move against the cards. An act of the wrong kind is left for the verifier."""
        situation = self.layout(history).situation(history.board.hand.turn)
        if isinstance(act, Lay) and not situation.exchanging:
            cards = act.cards
            situation.after(cards)
        elif isinstance(act, Discard) and situation.exchanging:
            cards = tuple(sorted(unsealed.cards)) if unsealed else ()
            situation.after(cards)
            if not unsealed or (act.count, act.seal) != (len(cards), seal(unsealed.salt, cards)):
                raise IllegalMoveError("That discard does not match its seal.")
        else:
            return
        if act.timed_out is True and cards != situation.stand_in_move():
            raise IllegalMoveError("A timed-out move must be the stand-in's.")

    def keep(self, unsealed: Unsealed) -> None:
        cards = tuple(sorted(unsealed.cards))
        shown = Shown(seal(unsealed.salt, cards), Unsealed(cards, unsealed.salt))
        self.shown[shown.seal] = shown.unsealed
        self._journal.write(shown)

    def due(self, history: History, answers: Answers) -> Entry | None:
        board = history.board
        match board.stage:
            case Stage.SHUFFLE if {*answers.links, *answers.late}.issuperset(board.waiting_for):
                return Shuffle(answers.by_seat(history))
            case Stage.MOVE if board.hand.turn in (*answers.late, *board.leaving):
                return self._stand_in(history)
            case Stage.CLOSE:
                return self._close(history)
            case _:
                return None

    def slips(self, history: History, seat: int) -> list[bytes]:
        board = history.board
        if board.stage not in (Stage.MOVE, Stage.CLOSE) or seat not in board.hand.order:
            return []
        layout = self.layout(history)
        slips = [Slip(seat, drawn=False, cards=layout.dealt(seat))]
        if drawn := layout.drawn(seat):
            slips.append(Slip(seat, drawn=True, cards=drawn))
        tied_to = as_open(history.deal).shuffled_at
        return [sign_record(self._secret.key, tied_to, slip) for slip in slips]

    def deck(self, history: History) -> Cards:
        link = self._secret.links[history.board.shuffle]
        return shuffled(history.board.game.pack, as_open(history.deal).seed(history, link))

    def layout(self, history: History) -> Layout:
        """Every card as it now lies, brought up to date from the last time it was wanted."""
        board = history.board
        if self.latest is None or self.latest[0][0] != board.shuffle:
            self.latest = (board.shuffle, 0), Layout.deal(board.game, self.deck(history))
        (_, moves_made), layout = self.latest
        seals = as_open(history.deal).seals
        for number in range(moves_made, len(board.steps)):
            is_discard = number < len(seals)
            move = self.shown[seals[number]] if is_discard else board.steps[number]
            layout = layout.move(move.cards)
        self.latest = board.turn_id, layout
        return layout

    def _stand_in(self, history: History) -> StandIn:
        seat = history.board.hand.turn
        situation = self.layout(history).situation(seat)
        cards = situation.stand_in_move()
        timed_out = unless_format_1(history.opening, True)
        if not situation.exchanging:
            return StandIn(seat, Lay(cards, timed_out))
        salt = self._secret.salt(history.board.shuffle, seat)
        self.keep(Unsealed(cards, salt))
        return StandIn(seat, Discard(len(cards), seal(salt, cards), timed_out))

    def _close(self, history: History) -> Close:
        board = history.board
        discards = tuple(self.shown[sealed] for sealed in as_open(history.deal).seals)
        scores = board.game.score(self.layout(history).showdown()).scores
        return Close(self._secret.links[board.shuffle], discards, scores)


class BlindDealer:
    """The Dealer that knows only the cards of the seats that it holds."""

    def __init__(self, journal: TableJournal, secret: Secret, shown: Iterable[Shown]) -> None:
        """`journal` and `shown` are unused: they are taken only to match OpenDealer."""
        self._secret = secret
        self._hands: dict[int, BlindHand] = {}  # by held seat

    def if_silent(self, history: History, seat: int) -> Outcome | None:
        board = history.board
        deal = as_blind(history.deal)
        if history.opening.format == 1:
            return Outcome.FORFEIT
        if seat in board.held:  # its first lock is the player's chance to take it back
            return None if deal.has_locked(board, seat) else Outcome.HOLD
        return Outcome.HOLD if deal.may_hold(board, seat) else Outcome.FOLD

    def vet(self, history: History, act: Act, unsealed: Unsealed | None) -> None:
        """Do nothing, as the verifier checks all that can be checked before the close."""

    def keep(self, unsealed: Unsealed) -> None:
        """Do nothing, as a blind discard names places and has nothing to unseal."""

    def due(self, history: History, answers: Answers) -> Entry | None:
        board = history.board
        for seat in sorted(board.held):
            is_ours = self.if_silent(history, seat) is None or seat in answers.late
            if is_ours and (act := self._act_for(history, seat)):
                return StandIn(seat, act)
        silent = [seat for seat in board.waiting_for if seat not in answers.links]
        if board.stage is Stage.CLOSE and not silent:
            link = unless_format_1(history.opening, self._secret.links[board.shuffle])
            return BlindClose(answers.by_seat(history), link)
        late = next((seat for seat in silent if seat in answers.late), None)
        if late is None:
            return None
        match self.if_silent(history, late):
            case Outcome.HOLD:
                return Hold(late)
            case Outcome.FOLD:
                return Fold(late)
            case _:
                return Forfeit(late)

    def slips(self, history: History, seat: int) -> list[bytes]:
        return []

    def held_link(self, history: History, seat: int) -> bytes:
        own = self._secret.links[history.board.shuffle]
        return held_link(history.table_id, history.seed, own, seat)

    def _act_for(self, history: History, seat: int) -> Act | Keys | None:
        """All that the seat's own client would do, with the stand-in's moves."""
        board = history.board
        if seat not in self._hands or self._hands[seat].shuffle != board.shuffle:
            self._hands[seat] = BlindHand(history, seat, self.held_link(history, seat))
        hand = self._hands[seat]
        if duty := hand.duty(history):
            return duty
        situation = hand.situation(history) if board.is_move_of(seat) else None
        return hand.move(history, situation.stand_in_move(), timed_out=True) if situation else None


DEALERS: dict[DealKind, Callable[[TableJournal, Secret, Iterable[Shown]], Dealer]] = {
    DealKind.OPEN: OpenDealer,
    DealKind.BLIND: BlindDealer,
}
