"""The step function: a history and a record in, the next history or a Fault out.

Theory of operation
-------------------
The invariant: two parties who hold the same records hold the same History, and a History exists
only for records that an honest table could have written.

It holds because `step` is a pure function, and the only way to make a History. Each record is
signed by the table and names the hash of the one before, so the last hash stands for the whole
game. A seat signs its move over that hash, so the table can neither invent the move nor carry it
to another place. What cannot be checked while cards are hidden is checked at the close, when the
deck is rebuilt and the hand is played again (recheck.py).

It would break if anything here read a clock, a file or a secret; if a record were encoded again
rather than hashed as it came; or if any party kept state of play that did not come from this fold.
"""

from collections.abc import Iterable
from functools import reduce

from msgspec import UNSET
from msgspec.structs import replace

from fichead_net.board.blind_deal import BlindDeal
from fichead_net.board.board import Board, Stage
from fichead_net.board.findings import Altered, Code, Fault, InvalidEntry
from fichead_net.board.history import Charter, Deal, History, Opened, Verified
from fichead_net.board.news import Drew, Ended
from fichead_net.board.open_deal import OpenDeal
from fichead_net.fairness.keys import is_signed
from fichead_net.fairness.shuffle import NO_SEED, mark, next_seed, shuffled
from fichead_net.rules.cards import PACK
from fichead_net.rules.game import MAX_PLAYERS, MIN_PLAYERS, Game, draw_for_dealer
from fichead_net.rules.tricks import IllegalMoveError
from fichead_net.text import as_text, told_apart
from fichead_net.transcript.codec import DecodeError
from fichead_net.transcript.entries import (
    FORMATS,
    Aside,
    CallOff,
    DealKind,
    Draw,
    Drop,
    End,
    Entry,
    Fixed,
    Move,
    Opening,
    Resign,
    Roster,
    Slip,
    StandIn,
    is_in_format,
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

AFTER_THE_END = "the file is damaged: something was added after the end of the game."
STRAY_SLIP = "a player's cards were added to the file, so it is damaged."
DEALS: dict[DealKind, Deal] = {DealKind.OPEN: OpenDeal(), DealKind.BLIND: BlindDeal()}


def fold(records: Iterable[bytes]) -> Verified | None:
    """Check all of `records`, from the opening on. None if there are none. Raises Fault."""
    return reduce(step, records, None)


def step(before: Verified | None, record: bytes) -> Verified:
    """Check one more record. Raises Fault."""
    return open_game(record) if before is None else extend(before, record)


def open_game(record: bytes) -> Opened:
    """Check a game's first record, which is signed by the key inside it. Raises Fault."""
    unsound = Altered(None, "the opening record is not as a table signed it, so it is damaged.")
    try:
        opening = read_entry(body_of(record))
    except DecodeError:
        raise unsound from None
    if not (isinstance(opening, Opening) and _is_well_formed(opening)):
        raise unsound
    if hash_before(record) != NOTHING_BEFORE or not is_signed_record(opening.key, record):
        raise unsound
    return Opened(opening, record_hash(record))


def extend(before: Verified, record: bytes) -> History:
    """Check any later record: its signature, its place, then what it says. Raises Fault."""
    hand = hand_number(before)
    number = before.count + 1
    if isinstance(before, History) and before.board.has_ended:
        raise Altered(None, AFTER_THE_END)
    if not is_signed_record(before.opening.key, record):
        raise Altered(hand, f"record {number} is not as the table signed it, so it is damaged.")
    try:
        entry = read_entry(body_of(record))
        if isinstance(entry, Slip):
            return _slip(before, entry, tied_to=hash_before(record))
        if hash_before(record) != before.head:
            text = (
                f"record {number} does not follow the one before: "
                "records are missing, repeated or out of order."
            )
            raise Fault(Code.BROKEN_CHAIN, hand, text)
        if isinstance(before, Opened):
            return _roster(before, entry, record)
        return apply(before, entry, record)
    except IllegalMoveError:
        assert isinstance(before, History)
        name = before.board.names[before.board.hand.turn]
        text = f"the host recorded a move by {name} that the rules forbid."
        raise Fault(Code.ILLEGAL_MOVE, hand, text) from None
    except DecodeError as error:
        text = f"the host signed a record that cannot be read: {error}."
        raise Fault(Code.INVALID_RECORD, hand, text) from None
    except InvalidEntry as invalid:
        raise Fault(Code.INVALID_RECORD, hand, f"the host {invalid}.") from None


def apply(before: History, entry: Entry, record: bytes) -> History:
    """Check what a record says. That is all the table need check of one it has just signed.

    Raises InvalidEntry, IllegalMoveError or DecodeError for what the table must not record.
    """
    _check_format(before.opening, entry)
    board = replace(before.board, news=())
    history = replace(before, board=board, head=record_hash(record), count=before.count + 1)
    match entry:
        case Move(seat, body, signature):
            _check_signature(history, seat, "move", before.head + body, signature)
            act = read_act(body)
            _check_format(history.opening, act)
            return history.deal.act(history, seat, act)
        case StandIn(_, act):
            _check_format(history.opening, act)
            if getattr(act, "timed_out", True) is False:
                raise InvalidEntry("recorded a stand-in's move as a player's own choice")
            return history.deal.take(history, entry)
        case Aside(seat, body, signature):
            _check_signature(history, seat, "aside", history.table_id + body, signature)
            declaration = read_declaration(body)
            if isinstance(declaration, Resign) and not board.may_resign(seat):
                raise InvalidEntry(f"recorded a word from {board.names[seat]}, who is not in play")
            return history.deal.declare(history, seat, declaration)
        case Roster():
            raise InvalidEntry("recorded a step at a time when it was not due")
        case Draw():
            return _draw(history, entry)
        case End():
            return _end(history, entry)
        case Drop(seat):
            return history.drop(seat)
        case CallOff(missing):
            return history.with_board(_call_off(board, missing))
        case _:
            return history.deal.take(history, entry)


def hand_number(verified: Verified | None) -> int | None:
    """The hand to which the next record belongs, if any."""
    return verified.board.hand_number if isinstance(verified, History) else None


def _is_well_formed(opening: Opening) -> bool:
    names_a_game_unless_first = (opening.number == 1) == (opening.previous is None)
    is_known = opening.format in FORMATS and is_in_format(opening, opening.format)
    return is_known and names_a_game_unless_first


def _check_format(opening: Opening, signed: Fixed) -> None:
    if not is_in_format(signed, opening.format):
        raise InvalidEntry(f"recorded something that format {opening.format} does not have")


def _check_signature(
    history: History, seat: int, label: str, data: bytes, signature: bytes
) -> None:
    commits = history.charter.commits
    if seat >= len(commits):
        raise InvalidEntry("recorded a move by a seat that does not exist")
    if not is_signed(commits[seat].key, label, data, signature):
        raise InvalidEntry(f"recorded a move that {history.board.names[seat]} did not sign")


def _roster(opened: Opened, roster: Entry, record: bytes) -> History:
    if not isinstance(roster, Roster):
        raise InvalidEntry("recorded a step at a time when it was not due")
    if not MIN_PLAYERS <= len(roster.commits) <= MAX_PLAYERS:
        raise InvalidEntry("seated too few or too many players")
    commits = tuple(read_commit(signed.body) for signed in roster.commits)
    _check_format(opened.opening, roster)
    people = () if roster.people is UNSET else roster.people
    if roster.people is not UNSET and not len(people) == len(set(people)) == len(commits):
        raise InvalidEntry("did not give each player an id of their own")
    for commit, signed in zip(commits, roster.commits, strict=True):
        _check_format(opened.opening, commit)
        if not is_signed(commit.key, "commit", opened.table_id + signed.body, signed.signature):
            name = as_text(commit.name)
            raise InvalidEntry(f"put an entry on the roster that {name} did not sign")
    different_keys = {commit.key for commit in commits}
    different_names = {commit.name for commit in commits}
    if min(len(different_keys), len(different_names)) < len(commits):
        raise InvalidEntry("seated the same name or key twice")

    names = told_apart([as_text(commit.name) for commit in commits])
    bots = frozenset(seat for seat, commit in enumerate(commits) if commit.bot)
    hosted = bots.union(seat for seat, commit in enumerate(commits) if commit.hosted is True)
    game = Game.start(len(commits), dealer=0, rules=opened.opening.rules)  # until the draw
    head = record_hash(record)
    return History(
        board=replace(Board.start(names, bots, game), hosted=hosted),
        charter=Charter(opened.opening, opened.table_id, commits, people, mark(head)),
        seed=NO_SEED,
        deal=DEALS[opened.opening.deal],
        head=head,
        count=opened.count + 1,
    )


def _draw(history: History, draw: Draw) -> History:
    board = history.board
    board.expect(Stage.DRAW)
    history.check_links(draw.links)
    history.check_table_link(draw.link)
    seed = next_seed(history.table_id, board.shuffle, history.seed, draw.links, draw.link)
    dealer, rounds = draw_for_dealer(shuffled(PACK, seed), len(board.names))
    board = board.tell(Drew(dealer, rounds)).next_shuffle(replace(board.game, dealer=dealer))
    return replace(history, seed=seed).between_hands(board)


def _end(history: History, end: End) -> History:
    board = history.board
    board.expect(Stage.END)
    if end.winners != board.game.winners or end.scores != board.game.scores:
        raise InvalidEntry("announced a result that the hands do not give")
    return history.with_board(board.awaiting(Stage.OVER).tell(Ended(board.game)))


def _call_off(board: Board, missing: int | None) -> Board:
    if board.stage is Stage.END:
        raise InvalidEntry("called off a game that had been won")
    text = "The host called the game off."
    if missing is not None:
        board.expect(Stage.DRAW, missing)
        text = f"The game was called off: the host says that {board.names[missing]} went missing."
    board = replace(board, called_off_in_play=board.is_dealt)
    return board.awaiting(Stage.CALLED_OFF).note_quietly(Code.CALLED_OFF, missing, text)


def _slip(before: Verified, slip: Slip, tied_to: bytes) -> History:
    """Keep a slip, to check against the deck at the close. It is not one of the records."""
    after = before.deal.with_slip(before, slip, tied_to) if isinstance(before, History) else None
    if after is None:
        raise Altered(hand_number(before), STRAY_SLIP)
    return after
