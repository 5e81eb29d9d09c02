"""Verifying the open deal: everyone adds to the shuffle, and the table shows its share last."""

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.audit.board import Board, Deal, Refusal, Stage
from fichead_net.audit.news import Dealt
from fichead_net.audit.replay import replay
from fichead_net.fairness.commitments import seal
from fichead_net.fairness.shuffle import next_seed, shuffled
from fichead_net.rules.cards import Cards, show
from fichead_net.transcript.entries import (
    Act,
    Close,
    Declaration,
    Discard,
    Drop,
    Entry,
    Lay,
    Resign,
    Shuffle,
    Slip,
    StandIn,
)


class OpenDeal(Struct, frozen=True):
    links: tuple[bytes | None, ...] = ()
    shuffled_at: bytes = b""  # the shuffle record's hash, to which this hand's slips are tied
    seals: tuple[bytes, ...] = ()
    slips: tuple[Slip, ...] = ()  # known only to the seat that was dealt them

    def begin(self, board: Board) -> Board:
        return replace(board, deal=OpenDeal(), stage=Stage.SHUFFLE, waiting_for=board.game.live)

    def take(self, board: Board, entry: Entry) -> Board:
        match entry:
            case Shuffle(links):
                return _shuffle(board, links)
            case StandIn(seat, act):
                return self.act(board, seat, act, stand_in=True)
            case Drop(seat):
                return _drop(board, seat)
            case Close():
                return self._close(board, entry)
        raise Refusal("recorded a step that has no place in an open deal")

    def act(self, board: Board, seat: int, act: Act, stand_in: bool = False) -> Board:
        board.expect(Stage.MOVE, seat)
        if seat in board.leaving and not stand_in:
            raise Refusal(f"recorded a move by {board.names[seat]}, who had resigned")
        match act:
            case Discard(count, sealed):
                deal = replace(self, seals=(*self.seals, sealed))
                return replace(board, deal=deal).exchange(count, stand_in)
            case Lay(cards) if list(cards) == sorted(set(cards)):
                return board.play(cards, stand_in)
        raise Refusal(f"recorded a malformed move by {board.names[seat]}")

    def declare(self, board: Board, seat: int, declaration: Declaration) -> Board:
        if not isinstance(declaration, Resign):
            raise Refusal("recorded a step that has no place in an open deal")
        return board.resign(seat, between_hands=board.stage is Stage.SHUFFLE)

    def seed(self, board: Board, link: bytes) -> bytes:
        return next_seed(board.table_id, board.shuffle, board.seed, self.links, link)

    def with_slip(self, board: Board, slip: Slip, tied_to: bytes) -> Board | None:
        """None if the slip does not belong at this point of the game."""
        places = _places(board, slip) if slip.seat in board.hand.order else ()
        if tied_to != self.shuffled_at or not places or len(places) != len(slip.cards):
            return None
        return replace(board, deal=replace(self, slips=(*self.slips, slip)), news=())

    def _close(self, board: Board, close: Close) -> Board:
        board.expect(Stage.CLOSE)
        board.check_own_link(close.link)
        seed = self.seed(board, close.link)
        deck = shuffled(board.game.pack, seed)
        for slip in self.slips:
            _check_slip(board, slip, deck)
        if len(close.discards) != len(self.seals):
            raise Refusal("did not show every discard")
        for shown, sealed, made in zip(
            close.discards, self.seals, board.hand.exchanges, strict=True
        ):
            in_order = list(shown.cards) == sorted(shown.cards) and len(shown.cards) == made.count
            if not in_order or seal(shown.salt, shown.cards) != sealed:
                raise Refusal(f"showed a discard that is not what {board.names[made.seat]} sealed")
        discards = [shown.cards for shown in close.discards]
        after = replay(replace(board, seed=seed), deck, discards, host_saw=True)
        if close.scores != after.game.scores:
            raise Refusal(
                f"gave the scores as {list(close.scores)}, "
                f"but the cards make them {list(after.game.scores)}"
            )
        return after


def as_open(deal: Deal) -> OpenDeal:
    assert isinstance(deal, OpenDeal)
    return deal


def _shuffle(board: Board, links: tuple[bytes | None, ...]) -> Board:
    board.expect(Stage.SHUFFLE)
    board.check_links(links, may_lack=True)
    for seat in board.waiting_for:
        if links[seat] is None:
            board = board.note(
                f"{board.names[seat]}'s share of the shuffle is missing, "
                "so the host could have chosen between decks.",
                doubt=True,
            )
    return replace(board, deal=OpenDeal(links, board.head)).tell(Dealt(board.hand)).await_move()


def may_drop(board: Board, seat: int) -> bool:
    """Only as a hand closes, and only if the stand-in made all the seat's moves in it."""
    return (
        board.stage is Stage.CLOSE
        and seat in board.hand.order
        and seat not in board.leaving
        and all(step.stand_in for step in board.steps if step.seat == seat)
    )


def _drop(board: Board, seat: int) -> Board:
    if not may_drop(board, seat):
        raise Refusal("dropped a player who had not been away for a whole hand")
    board = replace(board, leaving=(*board.leaving, seat))
    return board.note(f"The host dropped {board.names[seat]}, who was away.")


def _places(board: Board, slip: Slip) -> range:
    return board.hand.drawn_by(slip.seat) if slip.drawn else board.hand.dealt_to(slip.seat)


def _check_slip(board: Board, slip: Slip, deck: Cards) -> None:
    name = board.names[slip.seat]
    for place, card in zip(_places(board, slip), slip.cards, strict=True):
        if card != deck[place]:
            raise Refusal(
                f"dealt {name} {show([card])}, but the agreed shuffle gives {show([deck[place]])}"
            )
