"""A saved game as a list of moments, with the coach's marks."""

import time
from collections.abc import Callable, Iterator
from random import Random

from msgspec import Struct

from fichead_net.board.board import Board
from fichead_net.board.news import Closed, Played
from fichead_net.board.recheck import layouts
from fichead_net.bots import coach
from fichead_net.bots.coach import Regret
from fichead_net.bots.levels import time_limit
from fichead_net.rules.cards import Cards, show, show_ranks
from fichead_net.rules.hand import Phase, Trick
from fichead_net.rules.layout import Layout
from fichead_net.ui.narration import Narrator

REVIEW_MS = 40  # for each decision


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


def marks(game: list[Moment], go_on: Callable[[int], bool]) -> dict[int, Regret]:
    """Each player's costliest decisions, by moment. `go_on` is told how far it has got."""
    rng = Random(22)  # seeded, so that a second look gives much the same marks
    regrets = []
    for at, moment in enumerate(game):
        if not go_on(at):
            break
        if moment.before:
            seat = moment.before.hand.turn
            time_up = time_limit(time.monotonic, REVIEW_MS)
            if regret := coach.review(moment.before.situation(seat), moment.move, rng, time_up):
                regrets.append((at, seat, regret))
    return coach.costliest(regrets)


def mark_in_words(moment: Moment, regret: Regret) -> str:
    verb = "swap" if moment.trick is None else "play"
    better = regret.better
    instead = f"{verb} {show_ranks(better.move)}" if better.move else "keep every card"
    return (
        f"Costly: on what could be seen, that had a {regret.made.losing_hand:.0%} chance of losing "
        f"the hand. Better: {instead}, {better.losing_hand:.0%}."
    )


def in_lines(board: Board) -> list[str]:
    """The whole game, for where there is no screen."""
    game = moments(board)
    regrets = marks(game, lambda at: True)
    lines = []
    for at, moment in enumerate(game):
        lines.append(moment.words)
        if moment.is_deal:
            hands = zip(board.names, moment.layout.holdings, strict=True)
            lines += [f"{name} holds {show(held)}." for name, held in hands if held]
        if at in regrets:
            lines.append(mark_in_words(moment, regrets[at]))
    return lines
