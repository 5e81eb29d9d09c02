"""A saved game as a list of moments, with the coach's marks."""

import time
from collections.abc import Callable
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
    closed: Closed
    layout: Layout
    trick: Trick | None
    words: str
    before: Layout | None = None  # if a move led here
    move: Cards = ()


def moments(board: Board) -> list[Moment]:
    narrator, found = Narrator(board.names, None), []
    for closed in board.closed:
        first, *later = layouts(closed)
        dealt = f"Hand {closed.number}: {narrator.who(first.hand.dealer)} dealt"
        found.append(Moment(closed, first, None, f"{dealt} {first.hand.size} cards each."))
        for before, layout, move in zip([first, *later], later, closed.moves, strict=False):
            seat, trick = before.hand.turn, None
            if before.hand.phase is Phase.EXCHANGE:
                did = f"swapped {show(move)} for {show(sorted(layout.drawn(seat)))}"
                words = f"{narrator.who(seat)} {did if move else 'kept every card'}."
            else:
                trick = layout.hand.trick or layout.hand.tricks[-1]
                words = narrator.tell(Played(seat, move, False, trick))[0]
                if layout.hand.trick is None:
                    words += f" {narrator.who(trick.best.seat)} took the trick."
            found.append(Moment(closed, layout, trick, words, before, move))
        found.append(Moment(closed, closed.layout, closed.showdown, narrator.loss(closed)))
    return found


def marks(game: list[Moment], go_on: Callable[[int], bool]) -> dict[int, Regret]:
    """Each player's costliest decisions, by moment. `go_on` is told how far it has got."""
    rng, regrets = Random(22), []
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
    better, swapping = show_ranks(regret.better.move), moment.trick is None
    instead = f"{'swap' if swapping else 'play'} {better}" if better else "keep every card"
    return (
        f"Costly: on what could be seen, that had a {regret.made.losing_hand:.0%} chance of losing "
        f"the hand. Better: {instead}, {regret.better.losing_hand:.0%}."
    )


def in_lines(board: Board) -> list[str]:
    """The whole game, for where there is no screen."""
    game, lines = moments(board), []
    regrets = marks(game, lambda at: True)
    for at, moment in enumerate(game):
        lines.append(moment.words)
        if moment.before is None and moment.trick is None:
            holdings = moment.layout.holdings
            lines += [
                f"{name} holds {show(held)}."
                for name, held in zip(board.names, holdings, strict=True)
                if held
            ]
        if at in regrets:
            lines.append(mark_in_words(moment, regrets[at]))
    return lines
