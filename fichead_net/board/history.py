"""A game's records so far, folded: the Board, and all that is needed to check the next record."""

from collections.abc import Sequence
from typing import ClassVar, Protocol

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.board.board import Board, Stage
from fichead_net.board.findings import Code, InvalidEntry, Unsigned
from fichead_net.fairness.commitments import is_link
from fichead_net.fairness.shuffle import mark
from fichead_net.rules.cards import Cards
from fichead_net.transcript.entries import (
    Act,
    Commit,
    DealKind,
    Declaration,
    Entry,
    Opening,
    PreviousGame,
    Slip,
)


class Deal(Protocol):
    """The verifier's interface to an open or a blind deal, holding what is known of one shuffle.

    The methods raise InvalidEntry for what has no place in that deal, or no place just now.
    """

    def begin(self, history: "History") -> "History":
        """The history as a shuffle starts."""

    def take(self, history: "History", entry: Entry) -> "History":
        """The history after an entry that is the table's own word."""

    def act(self, history: "History", seat: int, act: Act) -> "History":
        """The history after a seat's signed act."""

    def declare(self, history: "History", seat: int, declaration: Declaration) -> "History":
        """The history after a seat's signed declaration."""

    def with_slip(self, history: "History", slip: Slip, tied_to: bytes) -> "History | None":
        """The history with one seat's cards known. None if the slip does not belong here."""


class Opened(Struct, frozen=True):
    """A game that has its opening record, and no players yet."""

    opening: Opening
    table_id: bytes

    count: ClassVar[int] = 1

    @property
    def head(self) -> bytes:
        return self.table_id


class Charter(Struct, frozen=True):
    """What the first two records settle for the whole game."""

    opening: Opening
    table_id: bytes
    commits: tuple[Commit, ...]  # by seat
    people: tuple[int, ...]  # by seat, each one's id for the evening; empty in format 1
    mark: Cards


class History(Struct, frozen=True):
    """A game from its roster on. Every record in it has passed the verifier."""

    board: Board

    # This lasts the whole game.
    charter: Charter

    # These change with each shuffle.
    seed: bytes  # the latest that has been made public
    deal: Deal

    # These change with each record.
    head: bytes  # the last record's hash
    count: int

    @property
    def opening(self) -> Opening:
        return self.charter.opening

    @property
    def table_id(self) -> bytes:
        return self.charter.table_id

    @property
    def closing_mark(self) -> Cards:
        """The cards that stand for the whole game. Empty until it is over."""
        return mark(self.head) if self.board.stage is Stage.OVER else ()

    def may_drop(self, seat: int) -> bool:
        """Whether a seat may be dropped: at a close, if the stand-in chose all its moves."""
        board = self.board
        if self.opening.format == 1 and self.opening.deal is DealKind.BLIND:
            return False
        if board.stage is not Stage.CLOSE or seat not in board.hand.order or seat in board.leaving:
            return False
        return all(step.stand_in for step in board.steps if step.seat == seat)

    def drop(self, seat: int) -> "History":
        """Raises InvalidEntry unless the seat may be dropped."""
        if not self.may_drop(seat):
            raise InvalidEntry("dropped a player who had not been away for a whole hand")
        text = f"The host dropped {self.board.names[seat]}, who was away."
        board = self.board.with_leaver(seat).trusting(seat, Unsigned.DROP)
        return self.with_board(board.note(Code.DROPPED, seat, text))

    def as_previous(self) -> PreviousGame:
        """What the evening's next opening says of this game."""
        return PreviousGame(self.table_id, self.count, self.head)

    def with_board(self, board: Board) -> "History":
        return replace(self, board=board)

    def between_hands(self, board: Board) -> "History":
        """Given a board that has just left a hand, start the next shuffle if there is one."""
        history = self.with_board(board)
        return history if board.stage is Stage.END else self.deal.begin(history)

    def resign(self, seat: int, *, before_the_deal: bool, at_once: bool = False) -> "History":
        """The history after a resignation.

        The seat goes out at the close. Before the deal it goes now, if `at_once` or the game ends.

        It must not be at once where the host could time the record so as to choose between two
        decks that it can see, or to undo a lost hand.
        """
        board = self.board.with_leaver(seat)
        board = board.note(Code.RESIGNED, seat, f"{board.names[seat]} resigned.")
        game = board.game.put_out(board.leaving)
        if before_the_deal and (at_once or game.winners):
            return self.between_hands(board.next_shuffle(game))
        return self.with_board(board)

    def check_links(self, links: Sequence[bytes | None], *, may_lack: bool = False) -> None:
        """Raises InvalidEntry unless these are the promised links of just the seats awaited."""
        board = self.board
        if len(links) != len(board.names):
            raise InvalidEntry("recorded the wrong number of shares of the shuffle")
        for seat, link in enumerate(links):
            name = board.names[seat]
            due = seat in board.waiting_for
            if link is None:
                if due and not may_lack:
                    raise InvalidEntry(f"left out {name}'s share of the shuffle")
            elif not (due and self.is_promised(seat, link)):
                raise InvalidEntry(f"used a share of the shuffle that is not {name}'s")

    def is_promised(self, seat: int, link: bytes) -> bool:
        """Whether `link` is the one that the seat committed to for this shuffle."""
        return is_link(link, self.board.shuffle, self.charter.commits[seat].tip)

    def check_table_link(self, link: bytes) -> None:
        """Raises InvalidEntry unless `link` is the one that the table committed to."""
        if not is_link(link, self.board.shuffle, self.opening.tip):
            raise InvalidEntry("changed its own share of the shuffle after promising it")


Verified = Opened | History
"""What folding one or more records gives."""
