"""Stepping through a saved game with every hand face up."""

import asyncio
from collections.abc import Iterable

from fichead_net.audit.verdict import Verdict
from fichead_net.board.board import Board
from fichead_net.bots.coach import Regret
from fichead_net.rules.cards import show, show_ranks
from fichead_net.ui import review
from fichead_net.ui.screen import cards
from fichead_net.ui.screen.cards import Face
from fichead_net.ui.screen.paint import (
    Line,
    Piece,
    cells,
    clip,
    exactly,
    fit,
    key_bar,
    rule,
    text,
    title,
    wrap,
)
from fichead_net.ui.screen.terminal import Terminal


class Replay:
    def __init__(self, board: Board, verdict: Verdict) -> None:
        self._board, self._verdict, self._moments = board, verdict, review.moments(board)
        self._at = self._reviewed = 0
        self._marks: dict[int, Regret] | None = None
        self._done = asyncio.Event()

    async def run(self, terminal: Terminal) -> None:
        asyncio.get_running_loop().run_in_executor(None, self._review)
        try:
            await terminal.show(self, self._done.wait())
        finally:
            self._done.set()

    def _review(self) -> None:
        def go_on(at: int) -> bool:
            self._reviewed = at
            return not self._done.is_set()

        self._marks = review.marks(self._moments, go_on)

    @property
    def ticking(self) -> bool:
        return self._marks is None

    def press(self, key: str) -> None:
        at, last = self._at, len(self._moments) - 1
        deals = [n for n, one in enumerate(self._moments) if not (one.before or one.trick)]
        marks = sorted(self._marks or ())

        def after(places: Iterable[int], otherwise: int) -> int:
            return next((place for place in places if place > at), otherwise)

        match key.lower():
            case "right" | " " | "enter" | "pagedown":
                self._at = min(last, at + 1)
            case "left" | "backspace" | "pageup":
                self._at = max(0, at - 1)
            case "down":
                self._at = after(deals, last)
            case "up":
                self._at = max((place for place in deals if place < at), default=0)
            case "home" | "end":
                self._at = last * (key == "end")
            case "m":
                self._at = after(marks, marks[0] if marks else at)
            case "q" | "escape" | "ctrl-c":
                self._done.set()

    def paint(self, width: int, height: int) -> list[Line]:
        moment, regret = self._moments[self._at], (self._marks or {}).get(self._at)
        where = f"replay · hand {moment.closed.number} of {len(self._board.closed)}"
        style = {Verdict.FAIR: "good", Verdict.FAILED: "bad"}.get(self._verdict, "doubt")
        said = wrap(moment.words, width, "strong")
        said += wrap(review.mark_in_words(moment, regret), width, "doubt") if regret else []
        roomy = height >= 18 + len(self._board.names)
        lines = [title(where, text(f"audit: {self._verdict}", style), width)]
        lines += [rule(width)] * roomy + self._rows(moment, width)[not roomy :]
        lines += [rule(width), *exactly(said, 4)] if roomy else said
        if roomy and moment.before:
            held = moment.before.holdings[moment.before.hand.turn]
            lines += cards.fan([Face(card, card in moment.move) for card in held], width, 5)
        keys = [("↑↓", "hand"), ("m", "next costly move"), ("←→", "step"), ("esc", "leave")]
        bottom = [*[self._coach(), rule(width)] * roomy, key_bar(keys, width)]
        return exactly(lines, height - len(bottom)) + bottom

    def _rows(self, moment: review.Moment, width: int) -> list[Line]:
        layout, names, trick = moment.layout, self._board.names, moment.trick
        over = trick is moment.closed.showdown
        scores = (moment.closed.after if over else layout.game).scores
        column = min(width // 6, max(cells([Piece(name)]) for name in names)) + 1
        spell, each = (show, 4) if width >= 80 else (show_ranks, 2)
        holds = max(6, min(each * layout.hand.size, width - column - 8 - 2 * each))
        heads = f"{'':{column + 1}}score  {'holds':<{holds}}{'last card' if over else 'trick'}"
        rows = [[Piece(heads, "faint")]]
        for seat, name in enumerate(names):
            moved = moment.before is not None and moment.before.hand.turn == seat
            play = next((one for one in trick.plays if one.seat == seat), None) if trick else None
            best = trick is not None and play is trick.best and not over
            held = spell(layout.holdings[seat]) if seat in layout.hand.order else "out"
            rows.append(
                [
                    Piece(" ▸ " if moved else "   ", "turn"),
                    *fit(clip([Piece(name, "turn" * moved)], column - 1), column),
                    Piece(f"{scores[seat]:>3}  ", "strong"),
                    *fit(text("" if over and play else held), holds),
                    *text(spell(play.cards) if play else "", "strong"),
                    Piece(" best" * best, "good"),
                ]
            )
        return rows

    def _coach(self) -> Line:
        if self._marks is None:
            share = self._reviewed / len(self._moments)
            return text(f"  The coach is going over the game: {share:.0%}", "faint")
        count = len(self._marks)
        return text(
            f"  The coach marked {count} costly move{'s' * (count != 1)}, three a player at most.",
            "faint",
        )
