"""Verifying the open deal: everyone adds to the shuffle, and the table shows its share last.

The seats' links are public once the hand is dealt, but the table's is not, so only the table knows
the deck. At the close it shows that link, and everyone can rebuild what it should have dealt.
"""

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.board.board import Board, Stage
from fichead_net.board.findings import Code, InvalidEntry, Unsigned
from fichead_net.board.history import Deal, History
from fichead_net.board.news import Dealt
from fichead_net.board.recheck import recheck_hand
from fichead_net.fairness.commitments import seal
from fichead_net.fairness.shuffle import next_seed, shuffled
from fichead_net.rules.cards import Cards, show
from fichead_net.transcript.entries import (
    Act,
    Close,
    Declaration,
    Discard,
    Entry,
    Keys,
    Lay,
    Resign,
    Shuffle,
    Slip,
    StandIn,
    Unsealed,
)

NO_PLACE = "recorded a step that has no place in an open deal"


class OpenDeal(Struct, frozen=True):
    """What is known of one open shuffle. Its public methods are those of a Deal."""

    links: tuple[bytes | None, ...] = ()  # by seat
    shuffled_at: bytes = b""  # the shuffle record's hash, to which this hand's slips are tied
    seals: tuple[bytes, ...] = ()  # one for each exchange so far
    slips: tuple[Slip, ...] = ()  # known only to the seat that was dealt them

    def begin(self, history: History) -> History:
        return replace(history, deal=OpenDeal())

    def take(self, history: History, entry: Entry) -> History:
        match entry:
            case Shuffle(links):
                return _shuffle(history, links)
            case StandIn(seat, act):
                return self.act(history, seat, act, by_table=True)
            case Close():
                return self._close(history, entry)
            case _:
                raise InvalidEntry(NO_PLACE)

    def act(self, history: History, seat: int, act: Act | Keys, by_table: bool = False) -> History:
        board = history.board
        board.expect(Stage.MOVE, seat)
        if seat in board.leaving and not by_table:
            raise InvalidEntry(f"recorded a move by {board.names[seat]}, who had resigned")
        if by_table and seat not in board.leaving:  # a resignation authorises the stand-in
            board = board.trusting(seat, Unsigned.STAND_IN)
        match act:
            case Discard(count, sealed, timed_out):
                board = board.exchange(count, by_table or timed_out is True)
                deal = replace(self, seals=(*self.seals, sealed))
                return replace(history, deal=deal, board=board)
            case Lay(cards, timed_out) if list(cards) == sorted(set(cards)):
                return history.with_board(board.play(cards, by_table or timed_out is True))
            case _:
                raise InvalidEntry(f"recorded a malformed move by {board.names[seat]}")

    def declare(self, history: History, seat: int, declaration: Declaration) -> History:
        if not isinstance(declaration, Resign):
            raise InvalidEntry(NO_PLACE)
        return history.resign(seat, before_the_deal=history.board.stage is Stage.SHUFFLE)

    def with_slip(self, history: History, slip: Slip, tied_to: bytes) -> History | None:
        board = history.board
        if board.stage not in (Stage.MOVE, Stage.CLOSE):
            return None  # no close would follow to check it
        if tied_to != self.shuffled_at or slip.seat not in board.hand.order:
            return None
        if not slip.cards or len(slip.cards) != len(_places(board, slip)):
            return None
        deal = replace(self, slips=(*self.slips, slip))
        return replace(history, deal=deal, board=replace(board, news=()))

    def seed(self, history: History, table_link: bytes) -> bytes:
        """This shuffle's seed, for whoever knows the table's link."""
        shuffle = history.board.shuffle
        return next_seed(history.table_id, shuffle, history.seed, self.links, table_link)

    def _close(self, history: History, close: Close) -> History:
        board = history.board
        board.expect(Stage.CLOSE)
        history.check_table_link(close.link)
        seed = self.seed(history, close.link)
        deck = shuffled(board.game.pack, seed)
        for slip in self.slips:
            _check_slip(board, slip, deck)
        self._check_discards(board, close.discards)
        discards = [shown.cards for shown in close.discards]
        after = recheck_hand(board, deck, discards, host_saw=True)
        if close.scores != after.game.scores:
            raise InvalidEntry(
                f"gave the scores as {list(close.scores)}, "
                f"but the cards make them {list(after.game.scores)}"
            )
        return replace(history, seed=seed).between_hands(after)

    def _check_discards(self, board: Board, discards: tuple[Unsealed, ...]) -> None:
        if len(discards) != len(self.seals):
            raise InvalidEntry("did not show every discard")
        for shown, sealed, made in zip(discards, self.seals, board.hand.exchanges, strict=True):
            well_formed = list(shown.cards) == sorted(shown.cards)
            as_counted = len(shown.cards) == made.count
            if not (well_formed and as_counted and seal(shown.salt, shown.cards) == sealed):
                name = board.names[made.seat]
                raise InvalidEntry(f"showed a discard that is not what {name} sealed")


def as_open(deal: Deal) -> OpenDeal:
    """The deal as an OpenDeal, for callers that are given no other kind."""
    assert isinstance(deal, OpenDeal)
    return deal


def _shuffle(history: History, links: tuple[bytes | None, ...]) -> History:
    board = history.board
    board.expect(Stage.SHUFFLE)
    history.check_links(links, may_lack=True)
    for seat in board.waiting_for:
        if links[seat] is None:
            text = (
                f"{board.names[seat]}'s share of the shuffle is missing, "
                "so the host could have chosen between decks."
            )
            board = board.note(Code.MISSING_LINK, seat, text)
    board = board.tell(Dealt(board.hand)).await_move()
    return replace(history, board=board, deal=OpenDeal(links, shuffled_at=history.head))


def _places(board: Board, slip: Slip) -> range:
    """Where in the deck the slip's cards should have come from."""
    return board.hand.drawn_by(slip.seat) if slip.drawn else board.hand.dealt_to(slip.seat)


def _check_slip(board: Board, slip: Slip, deck: Cards) -> None:
    name = board.names[slip.seat]
    for place, card in zip(_places(board, slip), slip.cards, strict=True):
        if card != deck[place]:
            raise InvalidEntry(
                f"dealt {name} {show([card])}, but the agreed shuffle gives {show([deck[place]])}"
            )
