"""Stepping through a saved game with every hand face up."""

import threading
from contextlib import suppress

from msgspec.structs import replace

from fichead_net.audit.verdict import Verdict
from fichead_net.board.board import Board
from fichead_net.bots.coach import Regret
from fichead_net.progress import Cancelled, Progress
from fichead_net.screen.toolkit.keys import Char, Key, Press
from fichead_net.screen.toolkit.page import Device
from fichead_net.screen.toolkit.paint import Line, Piece, text, title, wrap
from fichead_net.screen.widgets import scene
from fichead_net.screen.widgets.bars import Hint, escape, key_line, tab
from fichead_net.screen.widgets.cards import Face
from fichead_net.screen.widgets.score_sheet import side_pane
from fichead_net.ui.coaching import replay
from fichead_net.ui.forms import BACK, Back
from fichead_net.ui.model import tableau
from fichead_net.ui.model.tableau import Blank
from fichead_net.ui.model.words import NOTHING

_VERDICT_STYLES = {Verdict.FAIR: "good", Verdict.UNPROVEN: "doubt", Verdict.FAILED: "bad"}
_HAND_FROM = 18  # lines, from which there is room for the cards that the mover chose from
_TWINS: dict[str, Press] = {" ": Key.RIGHT, "m": Key.TAB, "q": Key.ESCAPE}
_HINTS = [Hint("↑↓", "hand"), tab("costly move"), Hint("←→", "step"), escape("leave")]


class Replay:
    """A saved game to step through, while the coach goes over it in a thread."""

    def __init__(self, board: Board, verdict: Verdict, me: int | None = None) -> None:
        """The coach marks the decisions of seat `me`, or with none, those of every person."""
        self._me = me
        self._board = board
        self._verdict = verdict
        self._moments = replay.moments(board)
        self._at = 0
        self._marks: dict[int, Regret] | None = None  # until the coach has finished
        self._progress = Progress()

    async def run(self, device: Device) -> None:
        threading.Thread(target=self._ask_the_coach, daemon=True).start()
        try:
            await device.ask(self)
        finally:
            self._progress.cancel()

    def _ask_the_coach(self) -> None:
        with suppress(Cancelled):
            self._marks = replay.marks(self._board, self._me, self._progress)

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
        results = self._board.results
        where = f"replay · hand {moment.closed.number} of {len(results)}"
        verdict = text(f"audit: {self._verdict}", _VERDICT_STYLES[self._verdict])
        said = [Piece(moment.words, "strong")]
        if self._marks and self._at in self._marks:
            said.append(Piece(replay.mark_in_words(moment, self._marks[self._at]), "doubt"))
        scored = moment.closed.number if moment.is_showdown else moment.closed.number - 1
        shown = scene.Scene(
            header=title(where, verdict, width),
            table=table_at(self._board, moment),
            side=side_pane(self._board, results[:scored], None, self._paint_log),
            talk=self._paint_coach,
            talk_wants=len(wrap(self._coach(), width - scene.side_width(width))),
            status=said,
            faces=movers_hand(moment) if height >= _HAND_FROM else None,
            keys=key_line(_HINTS, width),
        )
        return scene.paint(shown, width, height)

    def _paint_log(self, width: int, height: int) -> list[Line]:
        """Paint the log of this hand so far."""
        closed = self._moments[self._at].closed
        so_far = [one.words for one in self._moments[: self._at + 1] if one.closed is closed]
        lines = [line for words in so_far for line in wrap(words, width)]
        return lines[max(0, len(lines) - height) :]

    def _paint_coach(self, width: int, height: int) -> list[Line]:
        lines = wrap(self._coach(), width, "faint")
        return lines if len(lines) <= height else []

    def _coach(self) -> str:
        if self._marks is None:
            return f"{replay.MEANWHILE}: {self._progress.share:.0%}"
        moves = "move" if len(self._marks) == 1 else "moves"
        whose = "the people" if self._me is None else self._board.names[self._me]
        return f"The coach marked {len(self._marks)} costly {moves} by {whose}."


def table_at(board: Board, moment: replay.Moment) -> tableau.Tableau:
    """The table at a moment, with every hand face up and the marker on whoever just moved."""
    if moment.is_showdown:
        table = tableau.at_showdown(board, moment.closed, None)
        return tableau.face_up(table, [() for _ in board.names])
    table = tableau.of_layout(board, moment.layout)
    places = []
    for seat, place in enumerate(table.places):
        is_awaited = Blank.SLOT in place.laid
        shown = replace(place, laid=(), caption=NOTHING) if is_awaited else place
        places.append(replace(shown, on_turn=seat == moment.mover))
    return replace(table, places=tuple(places))


def movers_hand(moment: replay.Moment) -> list[Face]:
    """What there was to choose from, with the choice raised."""
    if moment.before is None:
        return []
    held = moment.before.holdings[moment.before.hand.turn]
    return [Face(card, raised=card in moment.move) for card in held]
