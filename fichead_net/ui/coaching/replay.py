"""A saved game as a list of moments, with the coach's marks."""

from collections.abc import Iterator

from msgspec import Struct

from fichead_net.board.board import Board
from fichead_net.board.news import Closed, Folded, Played
from fichead_net.board.recheck import layouts
from fichead_net.bots.coach import Regret
from fichead_net.career import mistakes
from fichead_net.progress import Progress
from fichead_net.reports.narrator import Narrator
from fichead_net.rules.cards import Cards, show
from fichead_net.rules.hand import Phase, Trick
from fichead_net.rules.layout import Layout
from fichead_net.ui.coaching import advice

MEANWHILE = "The coach is going over the game"


class Moment(Struct, frozen=True):
    """The table just after a deal, a move or a showdown, with every card known."""

    closed: Closed  # the hand that it is part of
    layout: Layout
    trick: Trick | None
    words: str
    before: Layout | None = None  # if a move led here
    move: Cards = ()

    @property
    def is_deal(self) -> bool:
        return self.before is None and self.trick is None

    @property
    def is_showdown(self) -> bool:
        return self.trick is self.closed.showdown

    @property
    def mover(self) -> int | None:
        return self.before.hand.turn if self.before else None


def moments(board: Board) -> list[Moment]:
    narrator = Narrator(board.names, None)
    return [moment for closed in board.closed for moment in _of_hand(closed, narrator)]


def _of_hand(closed: Closed, narrator: Narrator) -> Iterator[Moment]:
    before, *later = layouts(closed)
    yield Moment(closed, before, None, narrator.deal(before.hand))
    for after, move in zip(later, closed.moves, strict=True):
        seat = before.hand.turn
        who = narrator.who(seat)
        if before.hand.phase is Phase.EXCHANGE:
            swapped = f"swapped {show(move)} for {show(sorted(after.drawn(seat)))}"
            did = swapped if move else "kept every card"
            yield Moment(closed, after, None, f"{who} {did}.", before, move)
        else:
            trick = after.hand.trick or after.hand.tricks[-1]
            words = narrator.play(Played(seat, move, False, trick))
            if after.hand.trick is None:
                words += f" {narrator.who(trick.best.seat)} took the trick."
            yield Moment(closed, after, trick, words, before, move)
        before = after
    yield Moment(closed, closed.layout, closed.showdown, narrator.loss(closed))


def marks(board: Board, me: int | None, progress: Progress) -> dict[int, Regret]:
    """My costliest decisions, by moment. If I am not known, each person's. Raises Cancelled."""
    people = set(range(len(board.names))) - board.bots
    found = mistakes.costliest(board, people if me is None else [me], progress)
    return {
        at: mistake.regret
        for at, moment in enumerate(moments(board))
        for mistake in found
        if moment.before == mistake.decision.layout
    }


def mark_in_words(moment: Moment, regret: Regret) -> str:
    assert moment.before
    situation = moment.before.situation(moment.before.hand.turn)
    return " ".join(["Costly.", *advice.correction(situation, regret)])


def in_lines(board: Board, regrets: dict[int, Regret]) -> list[str]:
    """The whole game with its marks, for where there is no screen."""
    lines = []
    folds = list(board.folds)
    for at, moment in enumerate(moments(board)):
        while folds and folds[0].number < moment.closed.number:
            lines.append(_fold_in_words(board, folds.pop(0)))
        lines.append(moment.words)
        if moment.is_deal:
            hands = zip(board.names, moment.layout.holdings, strict=True)
            lines += [f"{name} holds {show(held)}." for name, held in hands if held]
        if at in regrets:
            lines.append(mark_in_words(moment, regrets[at]))
    return lines + [_fold_in_words(board, folded) for folded in folds]


def _fold_in_words(board: Board, folded: Folded) -> str:
    return f"Hand {folded.number}: {Narrator(board.names, None).loss(folded)}"
