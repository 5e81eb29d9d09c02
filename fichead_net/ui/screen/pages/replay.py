"""Stepping through a saved game with every hand face up."""

import asyncio
import threading
from collections.abc import Callable, Iterable
from typing import NamedTuple

from fichead_net.audit.verdict import Verdict
from fichead_net.board.board import Board
from fichead_net.bots.coach import Regret
from fichead_net.rules.cards import Card, Cards, show, show_ranks
from fichead_net.ui import review
from fichead_net.ui.screen.keys import Char, Key, Press
from fichead_net.ui.screen.page import BACK, Back
from fichead_net.ui.screen.paint import (
    Line,
    Piece,
    blank,
    cells,
    clip,
    exactly,
    fit,
    rule,
    text,
    title,
    wrap,
)
from fichead_net.ui.screen.terminal import Terminal
from fichead_net.ui.screen.widgets import cards
from fichead_net.ui.screen.widgets.cards import Face
from fichead_net.ui.screen.widgets.key_line import Hint, escape, key_line, tab

_VERDICT_STYLES = {Verdict.FAIR: "good", Verdict.UNPROVEN: "doubt", Verdict.FAILED: "bad"}
_TWINS: dict[str, Press] = {" ": Key.RIGHT, "m": Key.TAB, "q": Key.ESCAPE}
_HINTS = [Hint("↑↓", "hand"), tab("costly move"), Hint("←→", "step"), escape("leave")]


class _Seat(NamedTuple):
    """One player at one moment."""

    name: str
    score: int
    held: Cards | None  # None if the seat is out
    played: Cards
    moved: bool
    best: bool


class Replay:
    """The game can be stepped through at once, while the coach goes over it in a thread."""

    def __init__(self, board: Board, verdict: Verdict) -> None:
        self._board = board
        self._verdict = verdict
        self._moments = review.moments(board)
        self._at = 0
        self._reviewed = 0  # moments
        self._marks: dict[int, Regret] | None = None  # until the coach has finished
        self._closed = threading.Event()

    async def run(self, terminal: Terminal) -> None:
        asyncio.get_running_loop().run_in_executor(None, self._ask_the_coach)
        try:
            await terminal.ask(self)
        finally:
            self._closed.set()

    def _ask_the_coach(self) -> None:
        def go_on(at: int) -> bool:
            self._reviewed = at
            return not self._closed.is_set()

        self._marks = review.marks(self._moments, go_on)

    @property
    def ticking(self) -> bool:
        return self._marks is None

    def press(self, press: Press) -> Back | None:
        at = self._at
        last = len(self._moments) - 1
        deals = [place for place, moment in enumerate(self._moments) if moment.is_deal]
        marks = sorted(self._marks or ())
        match _TWINS.get(press.key) if isinstance(press, Char) else press:
            case Key.RIGHT | Key.ENTER | Key.PAGE_DOWN:
                self._at = min(last, at + 1)
            case Key.LEFT | Key.BACKSPACE | Key.PAGE_UP:
                self._at = max(0, at - 1)
            case Key.DOWN:
                self._at = min((place for place in deals if place > at), default=last)
            case Key.UP:
                self._at = max((place for place in deals if place < at), default=0)
            case Key.HOME:
                self._at = 0
            case Key.END:
                self._at = last
            case Key.TAB if marks:
                self._at = min((place for place in marks if place > at), default=marks[0])
            case Key.ESCAPE | Key.INTERRUPT:
                return BACK
        return None

    def paint(self, width: int, height: int) -> list[Line]:
        moment = self._moments[self._at]
        where = f"replay · hand {moment.closed.number} of {len(self._board.closed)}"
        verdict = text(f"audit: {self._verdict}", _VERDICT_STYLES[self._verdict])
        top = title(where, verdict, width)
        headings, *seats = _rows(self._seats(moment), moment, width)
        said = wrap(moment.words, width, "strong")
        if self._marks and self._at in self._marks:
            said += wrap(review.mark_in_words(moment, self._marks[self._at]), width, "doubt")
        keys = key_line(_HINTS, width)

        if height < 18 + len(seats):
            # What is said matters more than the keys, which can be seen at other moments.
            lines = [top, *seats, *said]
            return lines[:height] if len(lines) >= height else [*exactly(lines, height - 1), keys]
        lines = [top, rule(width), headings, *seats, rule(width), *exactly(said, max(4, len(said)))]
        if moment.before:
            held = moment.before.holdings[moment.before.hand.turn]
            faces = [Face(card, raised=card in moment.move) for card in held]
            lines += cards.fan(faces, width, cards.SMALL.height)
        bottom = [*wrap(self._coach(), width, "faint"), rule(width), keys]
        return exactly(lines, height - len(bottom)) + bottom

    def _seats(self, moment: review.Moment) -> list[_Seat]:
        game = moment.closed.after if moment.is_showdown else moment.layout.game
        trick = moment.trick
        played = {play.seat: play.cards for play in trick.plays} if trick else {}
        best = trick.best.seat if trick and not moment.is_showdown else None
        seats = []
        for seat, name in enumerate(self._board.names):
            held = () if moment.is_showdown else moment.layout.holdings[seat]
            seats.append(
                _Seat(
                    name,
                    game.scores[seat],
                    held=held if seat in moment.layout.hand.order else None,
                    played=played.get(seat, ()),
                    moved=seat == moment.mover,
                    best=seat == best,
                )
            )
        return seats

    def _coach(self) -> str:
        if self._marks is None:
            return f"The coach is going over the game: {self._reviewed / len(self._moments):.0%}"
        moves = "move" if len(self._marks) == 1 else "moves"
        return f"The coach marked {len(self._marks)} costly {moves}, three a player at most."


def _rows(seats: list[_Seat], moment: review.Moment, width: int) -> list[Line]:
    """Headings and a row for each seat, in the fullest form that hides no card."""
    for spell, each in ((show, 4), (show_ranks, 2)):
        rows = _in_columns(seats, moment, spell, each * moment.layout.hand.size, width // 6)
        if max(map(cells, rows)) <= width:
            return rows
    return [[], *map(_run_together, seats)]


def _in_columns(
    seats: list[_Seat],
    moment: review.Moment,
    spell: Callable[[Iterable[Card]], str],
    usual_hand: int,
    longest_name: int,
) -> list[Line]:
    hands = [text("out" if seat.held is None else spell(seat.held)) for seat in seats]
    hand_column = max(6, usual_hand, *(cells(hand) + 1 for hand in hands))
    name_column = min(longest_name, max(cells([Piece(seat.name)]) for seat in seats)) + 1
    laid = "last card" if moment.is_showdown else "trick"
    rows = [[blank(name_column + 1), Piece(f"score  {'holds':<{hand_column}}{laid}", "faint")]]
    for seat, hand in zip(seats, hands, strict=True):
        name = Piece(seat.name, "turn" if seat.moved else "")
        row = [
            Piece(" ▸ " if seat.moved else "   ", "turn"),
            *fit(clip([name], name_column - 1), name_column),
            Piece(f"{seat.score:>3}  ", "strong"),
            *fit(hand, hand_column),
            *text(spell(seat.played), "strong"),
        ]
        if seat.best:
            row.append(Piece(" best", "good"))
        rows.append(row)
    return rows


def _run_together(seat: _Seat) -> Line:
    """Eleven cards, held and played, in forty columns. A star marks the best play."""
    row = [
        Piece("▸" if seat.moved else " ", "turn"),
        *fit([Piece(seat.name, "turn" if seat.moved else "")], 6),
        Piece(f"{seat.score:>3}  ", "strong"),
        Piece("out" if seat.held is None else show_ranks(seat.held)),
    ]
    if seat.played:
        row += [Piece(" → ", "faint"), Piece(show_ranks(seat.played), "strong")]
    if seat.best:
        row.append(Piece("*", "good"))
    return row
