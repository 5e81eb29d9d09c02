"""The step function: a board and a record in, the next board or a Fault out."""

from collections.abc import Iterable
from functools import reduce

from msgspec.structs import replace

from fichead_net.audit.blind_deal import BlindDeal
from fichead_net.audit.board import Altered, Board, Deal, Fault, Refusal, Stage
from fichead_net.audit.news import Drew, Ended
from fichead_net.audit.open_deal import OpenDeal
from fichead_net.fairness.keys import is_signed
from fichead_net.fairness.shuffle import NO_SEED, mark, next_seed, shuffled
from fichead_net.rules.cards import PACK
from fichead_net.rules.game import MAX_PLAYERS, MIN_PLAYERS, Game, draw_for_dealer
from fichead_net.rules.tricks import IllegalMoveError
from fichead_net.text import as_text
from fichead_net.transcript.codec import DecodeError
from fichead_net.transcript.entries import (
    FORMAT,
    Aside,
    DealKind,
    Draw,
    End,
    Entry,
    Move,
    Opening,
    Resign,
    Roster,
    Slip,
    read_act,
    read_commit,
    read_declaration,
    read_entry,
)
from fichead_net.transcript.records import (
    NOTHING_BEFORE,
    body_of,
    hash_before,
    is_signed_record,
    record_hash,
)

AFTER_THE_END = "something was added after the end of the game."
STRAY_SLIP = "a player's cards were added to the file, so it was altered."
DEALS: dict[DealKind, Deal] = {DealKind.OPEN: OpenDeal(), DealKind.BLIND: BlindDeal()}


def open_board(record: bytes) -> Board:
    try:
        opening = read_entry(body_of(record))
    except DecodeError:
        opening = None
    if not (
        isinstance(opening, Opening)
        and opening.format == FORMAT
        and hash_before(record) == NOTHING_BEFORE
        and is_signed_record(opening.key, record)
    ):
        raise Fault(None, "the opening record is not as a table signed it.")
    table_id = record_hash(record)
    game = Game.start(MIN_PLAYERS, 0)  # until the roster and the draw give the real one
    return Board(opening, table_id, table_id, DEALS[opening.deal], game, game.deal())


def step(board: Board | None, record: bytes) -> Board:
    if board is None:
        return open_board(record)
    where, number = board.hand_number, board.count + 1
    if board.stage is Stage.OVER:
        raise Altered(None, AFTER_THE_END)
    if not is_signed_record(board.opening.key, record):
        raise Altered(where, f"record {number} is not as the table signed it, so it was altered.")
    try:
        entry = read_entry(body_of(record))
        if isinstance(entry, Slip):
            return _slip(board, entry, hash_before(record))
        if hash_before(record) != board.head:
            raise Fault(
                where,
                f"record {number} does not follow the one before: "
                "records were moved or removed, or the host keeps two histories.",
            )
        return apply(board, entry, record)
    except DecodeError as error:
        raise Fault(where, f"the host signed a record that cannot be read: {error}.") from None
    except Refusal as refusal:
        raise Fault(where, f"the host {refusal}.") from None
    except IllegalMoveError:
        name = board.names[board.hand.turn]
        raise Fault(where, f"the host recorded a move by {name} that the rules forbid.") from None


def fold(records: Iterable[bytes]) -> Board | None:
    return reduce(step, records, None)


def apply(board: Board, entry: Entry, record: bytes) -> Board:
    """The rest of a step, which is all that the table needs for a record it has just signed.

    Raises Refusal, IllegalMoveError or DecodeError for what the table must not record.
    """
    before = board.head
    board = replace(board, head=record_hash(record), count=board.count + 1, news=())
    match entry:
        case Move(seat, body, signature):
            _check_signature(board, seat, "move", before + body, signature)
            return board.deal.act(board, seat, read_act(body))
        case Aside(seat, body, signature):
            _check_signature(board, seat, "aside", board.table_id + body, signature)
            declaration = read_declaration(body)
            if isinstance(declaration, Resign) and not may_resign(board, seat):
                raise Refusal(f"recorded a word from {board.names[seat]}, who is not in play")
            return board.deal.declare(board, seat, declaration)
        case Roster():
            return _roster(board, entry)
        case Draw():
            return _draw(board, entry)
        case End():
            return _end(board, entry)
    return board.deal.take(board, entry)


def may_resign(board: Board, seat: int) -> bool:
    return board.hand_number is not None and seat in board.game.live and seat not in board.leaving


def _check_signature(board: Board, seat: int, label: str, data: bytes, signature: bytes) -> None:
    if seat >= len(board.players):
        raise Refusal("recorded a move by a seat that does not exist")
    if not is_signed(board.players[seat].key, label, data, signature):
        raise Refusal(f"recorded a move that {board.names[seat]} did not sign")


def _roster(board: Board, roster: Roster) -> Board:
    board.expect(Stage.ROSTER)
    if not MIN_PLAYERS <= len(roster.commits) <= MAX_PLAYERS:
        raise Refusal("seated too few or too many players")
    players = tuple(read_commit(signed.body) for signed in roster.commits)
    names = tuple(as_text(player.name) for player in players)
    for player, name, signed in zip(players, names, roster.commits, strict=True):
        if not is_signed(player.key, "commit", board.table_id + signed.body, signed.signature):
            raise Refusal(f"put an entry on the roster that {name} did not sign")
    if not len(players) == len({one.key for one in players}) == len({one.name for one in players}):
        raise Refusal("seated the same name or key twice")
    game = Game.start(len(players), 0, board.opening.rules)
    board = replace(board, players=players, names=names, mark=mark(board.head), game=game)
    return replace(board, stage=Stage.DRAW, waiting_for=game.live)


def _draw(board: Board, draw: Draw) -> Board:
    board.expect(Stage.DRAW)
    board.check_links(draw.links)
    board.check_own_link(draw.link)
    seed = next_seed(board.table_id, 0, NO_SEED, draw.links, draw.link)
    dealer, rounds = draw_for_dealer(shuffled(PACK, seed), len(board.players))
    game = replace(board.game, dealer=dealer)
    return replace(board, seed=seed).tell(Drew(dealer, rounds)).next_shuffle(game)


def _end(board: Board, end: End) -> Board:
    board.expect(Stage.END)
    if (end.winners, end.scores) != (board.game.winners, board.game.scores):
        raise Refusal("announced a result that the hands do not give")
    return replace(board, stage=Stage.OVER, closing_mark=mark(board.head)).tell(Ended(board.game))


def _slip(board: Board, slip: Slip, tied_to: bytes) -> Board:
    """A slip is no link in the chain. It is kept, to be compared with the deck at the close."""
    deal = board.deal
    if isinstance(deal, OpenDeal) and (after := deal.with_slip(board, slip, tied_to)):
        return after
    raise Altered(board.hand_number, STRAY_SLIP)
